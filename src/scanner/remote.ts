import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, type Dispatcher, request } from 'undici';
import { ScanError, busy, tooLarge } from './errors.ts';
import { OWNER_HEADER, scanFailureSchema, scanResultSchema, scannerInfoSchema } from './schema.ts';
import { MEGABYTE, type ScanLimits } from './settings.ts';
import type { ScanOptions, ScanResult, Scanner, ScannerInfo } from './types.ts';

export interface RemoteOptions extends Pick<ScanLimits, 'maxBytes' | 'timeoutMs'> {
  url: string;
  apiKey?: string;
}

interface Answer {
  status: number;
  /** Undefined unless the body is JSON. */
  json?: unknown;
  retryAfterMs?: number;
}

/** A scan changes nothing on the server, so repeating one is safe. */
const RETRY_DELAYS_MS = [100, 500, 1500];
const MAX_RETRY_AFTER_MS = 5000;
const HEALTH_TIMEOUT_MS = 3000;
/** A replica that went away, or one that asks for patience. */
const PASSING_STATUSES = [429, 502, 503];

/** Scans on another fenlens. It need not be up yet: each scan tries afresh. */
export function createRemoteScanner({ url, apiKey, maxBytes, timeoutMs }: RemoteOptions): Scanner {
  const dispatcher = new Agent({ connections: 64, maxResponseSize: MEGABYTE, connectTimeout: HEALTH_TIMEOUT_MS });
  const inHand = new Set<Promise<unknown>>();
  let closed: Promise<void> | undefined;

  async function call(path: string, options: Partial<Dispatcher.RequestOptions>): Promise<Answer> {
    const { statusCode, headers, body } = await request(`${url.replace(/\/+$/, '')}${path}`, {
      ...options,
      headers: { ...options.headers, authorization: apiKey && `Bearer ${apiKey}` } as Record<string, string>,
      dispatcher,
    });
    const json = await body.json().catch((error: unknown) => {
      if (!(error instanceof SyntaxError)) throw error;
    });
    return { status: statusCode, json, retryAfterMs: Number(headers['retry-after']) * 1000 || undefined };
  }

  async function scan(bytes: Uint8Array, { owner, ...hints }: ScanOptions): Promise<ScanResult> {
    if (bytes.length > maxBytes) throw tooLarge(maxBytes);
    const signal = AbortSignal.timeout(timeoutMs);
    const post = (): Promise<Answer> =>
      call('/api/scan', {
        method: 'POST',
        query: Object.fromEntries(Object.entries(hints).filter(([, value]) => value !== undefined)),
        headers: { 'content-type': 'application/octet-stream', [OWNER_HEADER]: owner && encodeURIComponent(owner) },
        body: bytes,
        signal,
      });

    for (const delay of RETRY_DELAYS_MS) {
      const answer = await post().catch(() => undefined);
      if (answer && !PASSING_STATUSES.includes(answer.status)) return readScanAnswer(answer);
      if (signal.aborted) break;
      await sleep(Math.min(answer?.retryAfterMs ?? delay, MAX_RETRY_AFTER_MS));
    }
    return post().then(readScanAnswer, (cause: unknown) => Promise.reject(unavailable(cause)));
  }

  return {
    scan(bytes: Uint8Array, options: ScanOptions = {}): Promise<ScanResult> {
      const result = scan(bytes, options);
      const settled: Promise<unknown> = result.catch(() => {}).then(() => inHand.delete(settled));
      inHand.add(settled);
      return result;
    },
    async info(): Promise<ScannerInfo> {
      const answer = await call('/healthz', { signal: AbortSignal.timeout(HEALTH_TIMEOUT_MS) }).catch(
        (cause: unknown) => Promise.reject(unavailable(cause)),
      );
      const info = scannerInfoSchema.safeParse(answer.json);
      if (!info.success) throw unavailable(`its health check answered ${answer.status}`);
      return info.data;
    },
    close: () => (closed ??= Promise.all(inHand).then(() => dispatcher.close())),
  };
}

function readScanAnswer({ status, json }: Answer): ScanResult {
  const result = scanResultSchema.safeParse(json);
  if (result.success) return result.data;
  const failure = scanFailureSchema.safeParse(json);
  if (failure.success) throw new ScanError(failure.data.code, failure.data.error);
  if (status === 429) throw busy();
  if (status === 413) throw new ScanError('too-large', 'This file is too large for the scanner. Send a smaller copy.');
  throw unavailable(status === 401 ? 'it refused FENLENS_API_KEY' : `it answered ${status}, and not as fenlens does`);
}

function unavailable(cause: unknown): ScanError {
  return new ScanError('unavailable', 'I cannot reach the scanner just now. Try again in a minute.', { cause });
}
