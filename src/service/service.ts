import type { AddressInfo } from 'node:net';
import type { Config } from '../config.ts';
import { isExposed } from '../http/access.ts';
import type { PlatformStatuses } from '../http/health-route.ts';
import { makeOrigin } from '../http/origin.ts';
import { createServer } from '../http/server.ts';
import type { Logger } from '../log.ts';
import { createScanner } from '../scanner/create-scanner.ts';
import type { Scanner } from '../scanner/types.ts';
import { createMetrics } from './metrics.ts';
import { observeScanner } from './observe-scanner.ts';

export interface Service {
  url: string;
  /** Takes no more work, finishes what is in hand, then frees everything. */
  stop(): Promise<void>;
}

interface Bots {
  status(): PlatformStatuses;
  stop(): Promise<void>;
}

/** Starts the scanner, the HTTP service, and each bot whose token is set. */
export async function startService(config: Config, log: Logger): Promise<Service> {
  let bots: Bots | undefined;
  const platforms = (): PlatformStatuses => bots?.status() ?? describeStartingBots(config);
  const metrics = createMetrics(platforms);
  const scanner = observeScanner(await createScanner(config.scanner), metrics, log);
  const app = await createServer({ config, scanner, platforms, metrics, log });
  const stop = async (): Promise<void> => {
    await Promise.all([bots?.stop(), app.close()]).finally(() => scanner.close());
  };

  try {
    await logScanner(config, scanner, log);
    const { host, port } = config.http;
    await app.listen({ host, port }).catch((cause: unknown) => {
      throw new Error(`Cannot listen on ${host}, port ${port}. Check HOST and PORT.`, { cause });
    });
    const url = makeOrigin(host, (app.server.address() as AddressInfo).port);
    log.info(`Listening on ${url}`);
    if (isExposed(config.http) && !config.http.apiKey) {
      log.warn('Anyone who can reach this address can scan. Set FENLENS_API_KEY to ask for a key.');
    }

    if (config.discord || config.telegram) {
      bots = await (await import('../bots.ts')).startBots({ config, scanner, log });
    } else {
      log.info(`To scan a picture, paste it into ${url} or run: npx fenlens scan board.png`);
      log.info('No bot is running. To start one, put DISCORD_TOKEN=... or TELEGRAM_TOKEN=... in a file named .env.');
    }
    return { url, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function logScanner({ scanner: { url } }: Config, scanner: Scanner, log: Logger): Promise<void> {
  try {
    const { engine, device } = await scanner.info();
    log.info(`Scanning ${url ? `at ${url} ` : ''}with engine ${engine} on device ${device}`);
  } catch (error) {
    log.warn(`The scanner at ${url} does not answer yet`, (error as Error).cause);
  }
}

function describeStartingBots(config: Config): PlatformStatuses {
  const configured = (['discord', 'telegram'] as const).filter((platform) => config[platform]);
  return Object.fromEntries(configured.map((platform) => [platform, { ok: false, detail: 'starting' }]));
}
