import envPaths from 'env-paths';
import { z } from 'zod';
import { DEVICE_CHOICES, ENGINE_CHOICES } from './inference/types.ts';
import { DEFAULT_LIMITS, MEGABYTE, type ScanLimits, type ScannerOptions } from './scanner/settings.ts';

export type Environment = Record<string, string | undefined>;

export interface BotConfig {
  token: string;
  /** Without a trailing slash. The platform's own address unless the operator gave another. */
  apiUrl: string;
}

export interface HttpConfig {
  host: string;
  port: number;
  apiKey?: string;
  /** Requests a minute for each client. 0 is no limit; unset leaves it to whether the service is exposed. */
  rateLimit?: number;
  /** Addresses or ranges of the proxies whose X-Forwarded-For is believed. */
  trustedProxies?: string[];
}

export interface Config {
  discord?: BotConfig;
  telegram?: BotConfig;
  dataDir: string;
  stockfishPath?: string;
  maxBytes: number;
  http: HttpConfig;
  scanner: ScannerOptions & ScanLimits;
}

/** Names each bad variable and never repeats its value, which may be a secret in the wrong place. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';
}

function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z
    .string()
    .refine((text) => /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max, { error })
    .transform(Number);
}

function oneOf<const Choice extends string>(choices: readonly Choice[]): z.ZodType<Choice, string> {
  return z
    .string()
    .toLowerCase()
    .pipe(z.enum(choices, { error: `must be one of ${choices.join(', ')}` }));
}

const secret = z.string().regex(/^[!#-&(-~]+$/, { error: 'must be ASCII without spaces or quotes: copy it again' });
const baseUrl = z
  .url({ protocol: /^https?$/, error: 'must be an address that starts with http:// or https://' })
  .transform((url) => url.replace(/\/+$/, ''));
const addressOrRange = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]);

const SCANNER_VARIABLES = z.object({
  FENLENS_ENGINE: oneOf(ENGINE_CHOICES).default('auto'),
  FENLENS_DEVICE: oneOf(DEVICE_CHOICES).default('auto'),
  FENLENS_MODEL_DIR: z.string().optional(),
  FENLENS_WORKERS: z
    .union([oneOf(['auto']), wholeNumber(1, 64)], { error: 'must be auto or a whole number from 1 to 64' })
    .default('auto'),
  FENLENS_SCANNER_URL: baseUrl.optional(),
  FENLENS_API_KEY: secret.optional(),
  FENLENS_MAX_MB: wholeNumber(1, 500).default(DEFAULT_LIMITS.maxBytes / MEGABYTE),
  FENLENS_MAX_MEGAPIXELS: wholeNumber(1, 500).default(DEFAULT_LIMITS.maxPixels / 1e6),
  FENLENS_QUEUE_LENGTH: wholeNumber(1, 100_000).default(DEFAULT_LIMITS.queueLength),
  FENLENS_QUEUE_MB: wholeNumber(1, 100_000).default(DEFAULT_LIMITS.queueBytes / MEGABYTE),
  FENLENS_TIMEOUT_SECONDS: wholeNumber(1, 600).default(DEFAULT_LIMITS.timeoutMs / 1000),
});

const VARIABLES = SCANNER_VARIABLES.extend({
  DISCORD_TOKEN: secret.optional(),
  DISCORD_API_URL: baseUrl
    .refine((url) => url.endsWith('/api'), { error: 'must end in /api' })
    .default('https://discord.com/api'),
  TELEGRAM_TOKEN: secret.optional(),
  TELEGRAM_API_URL: baseUrl.default('https://api.telegram.org'),
  HOST: z
    .union([z.ipv4(), z.ipv6(), z.hostname()], { error: 'must be an IP address or a host name, without a port' })
    .default('127.0.0.1'),
  PORT: wholeNumber(0, 65_535).default(8080),
  FENLENS_RATE_LIMIT: wholeNumber(0, 1_000_000).optional(),
  FENLENS_TRUSTED_PROXIES: z
    .string()
    .transform((list) => list.split(/[\s,]+/))
    .refine((list) => list.every((item) => addressOrRange.safeParse(item).success), {
      error: 'must be IP addresses or CIDR ranges, separated by commas',
    })
    .optional(),
  FENLENS_DATA_DIR: z.string().default(() => envPaths('fenlens', { suffix: '' }).data),
  FENLENS_STOCKFISH: z.string().optional(),
});

export const VARIABLE_NAMES: string[] = Object.keys(VARIABLES.shape);

export function parseConfig(environment: Environment): Config {
  const values = parseVariables(VARIABLES, environment);
  const scanner = toScannerOptions(values);
  return {
    discord: values.DISCORD_TOKEN ? { token: values.DISCORD_TOKEN, apiUrl: values.DISCORD_API_URL } : undefined,
    telegram: values.TELEGRAM_TOKEN ? { token: values.TELEGRAM_TOKEN, apiUrl: values.TELEGRAM_API_URL } : undefined,
    dataDir: values.FENLENS_DATA_DIR,
    stockfishPath: values.FENLENS_STOCKFISH,
    maxBytes: scanner.maxBytes,
    http: {
      host: values.HOST,
      port: values.PORT,
      apiKey: values.FENLENS_API_KEY,
      rateLimit: values.FENLENS_RATE_LIMIT,
      trustedProxies: values.FENLENS_TRUSTED_PROXIES,
    },
    scanner,
  };
}

/** Only what scanning needs, so that another program's `PORT` or `HOST` cannot stop the command line. */
export function parseScannerConfig(environment: Environment): Config['scanner'] {
  return toScannerOptions(parseVariables(SCANNER_VARIABLES, environment));
}

/** Variables that look like ours but are not: most likely typos. */
export function findUnknownVariables(environment: Environment): string[] {
  return Object.keys(environment).filter(
    (name) => /^(FENLENS|DISCORD|TELEGRAM)_/i.test(name) && !VARIABLE_NAMES.includes(name),
  );
}

function parseVariables<Values>(schema: z.ZodType<Values>, environment: Environment): Values {
  // A blank variable counts as unset, as `.env.example` and Compose leave them.
  const trimmed = Object.entries(environment).map(([name, value]) => [name, value?.trim() || undefined]);
  const parsed = schema.safeParse(Object.fromEntries(trimmed));
  if (parsed.success) return parsed.data;
  const lines = parsed.error.issues.map((issue) => `  ${String(issue.path[0])} ${issue.message}.`);
  throw new ConfigError(['Some settings are wrong:', ...lines].join('\n'));
}

function toScannerOptions(values: z.output<typeof SCANNER_VARIABLES>): Config['scanner'] {
  return {
    engine: values.FENLENS_ENGINE,
    device: values.FENLENS_DEVICE,
    modelDir: values.FENLENS_MODEL_DIR,
    workers: values.FENLENS_WORKERS,
    url: values.FENLENS_SCANNER_URL,
    apiKey: values.FENLENS_API_KEY,
    maxBytes: values.FENLENS_MAX_MB * MEGABYTE,
    maxPixels: values.FENLENS_MAX_MEGAPIXELS * 1e6,
    queueLength: values.FENLENS_QUEUE_LENGTH,
    queueBytes: values.FENLENS_QUEUE_MB * MEGABYTE,
    timeoutMs: values.FENLENS_TIMEOUT_SECONDS * 1000,
  };
}
