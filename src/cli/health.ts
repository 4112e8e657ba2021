import { parseConfig } from '../config.ts';
import { readEnvironment } from '../env-file.ts';
import { makeOrigin } from '../http/origin.ts';
import { describeError } from '../log.ts';

const TIMEOUT_MS = 5000;
const LOOPBACK_FOR: Record<string, string | undefined> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

/** Prints the health of the service that these settings describe, and returns whether it can scan. */
export async function checkHealth(): Promise<boolean> {
  const { host, port } = parseConfig(await readEnvironment()).http;
  const url = `${makeOrigin(LOOPBACK_FOR[host] ?? host, port)}/healthz`;
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    console.log(await response.text());
    return response.ok;
  } catch (error) {
    console.error(`No answer from ${url}: ${describeError(error)}`);
    return false;
  }
}
