import { setTimeout } from 'node:timers/promises';

const FIRST_RETRY_MS = 500;

/** Waits for a time, or less if the signal aborts. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await setTimeout(ms, undefined, { signal }).catch(() => {});
}

/** How long to wait after the nth failure in a row. */
export function backOff(failures: number, maxMs = 60_000): number {
  return Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), maxMs);
}

/** Runs a job under a signal that aborts at the deadline or with `outer`, and leaves no timer or listener behind. */
export async function withDeadline<Result>(
  ms: number,
  outer: AbortSignal,
  job: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  // On Node 20, AbortSignal.any lets its timeout be collected, and leaks on a long-lived signal.
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = globalThis.setTimeout(abort, outer.aborted ? 0 : ms);
  outer.addEventListener('abort', abort);
  try {
    return await job(controller.signal);
  } finally {
    clearTimeout(timer);
    outer.removeEventListener('abort', abort);
  }
}

/** Stops waiting for work that cannot be cancelled. */
export function unlessAborted<Result>(signal: AbortSignal, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
