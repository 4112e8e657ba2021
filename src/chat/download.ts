import { request } from 'undici';
import { PICTURE_NAME, readUpTo } from '../image/files.ts';
import { ScanError, tooLarge } from '../scanner/errors.ts';
import { withDeadline } from '../tasks/waiting.ts';

export interface DownloadRules {
  isTrusted(url: URL): boolean;
  maxBytes: number;
  signal: AbortSignal;
  deadlineMs?: number;
}

const DEADLINE_MS = 20_000;
const FAILED = 'I could not download this picture. Send it again.';

/** Whether a file is worth downloading unasked. Senders choose the type and the name, so either is enough. */
export function mayBePicture(type: string | undefined, name: string | undefined): boolean {
  return !type || /^image\/|^application\/octet-stream/i.test(type) || PICTURE_NAME.test(name ?? '');
}

/**
 * Fetches a file from a platform, without following redirects or inflating anything.
 * Rejects with a `ScanError` that never holds the address, which carries a token or a signature.
 */
export async function download(address: string, rules: DownloadRules): Promise<Uint8Array> {
  if (!URL.canParse(address) || !rules.isTrusted(new URL(address))) {
    throw new ScanError('unavailable', 'I do not fetch pictures from other sites. Upload the picture itself.');
  }
  return withDeadline(rules.deadlineMs ?? DEADLINE_MS, rules.signal, async (signal) => {
    const read = (): Promise<Uint8Array> => readBody(address, rules.maxBytes, signal);
    try {
      // A reset connection or a server's fault gets one more try, within the same deadline.
      return await read().catch((error: unknown) => (error instanceof ScanError ? Promise.reject(error) : read()));
    } catch (error) {
      if (error instanceof ScanError) throw error;
      if (signal.aborted) throw new ScanError('timeout', 'This picture took too long to download. Send it again.');
      throw new ScanError('unavailable', FAILED, { cause: (error as NodeJS.ErrnoException).code });
    }
  });
}

async function readBody(address: string, maxBytes: number, signal: AbortSignal): Promise<Uint8Array> {
  const { statusCode, headers, body } = await request(address, { signal, headers: { 'accept-encoding': 'identity' } });
  // Destroying an unread body raises an error, which would otherwise be uncaught.
  body.on('error', () => {});
  try {
    const code = `HTTP ${statusCode}`;
    if (statusCode >= 500) throw Object.assign(new Error(code), { code });
    if ([403, 404, 410].includes(statusCode)) {
      throw new ScanError('unavailable', 'This picture has expired or was deleted. Send it again.');
    }
    if (statusCode !== 200) throw new ScanError('unavailable', FAILED, { cause: code });
    if ((headers['content-encoding'] ?? 'identity') !== 'identity') {
      throw new ScanError('unavailable', FAILED, { cause: 'a compressed body' });
    }
    if (Number(headers['content-length']) > maxBytes) throw tooLarge(maxBytes);
    return await readUpTo(maxBytes, body);
  } finally {
    body.destroy();
  }
}
