// Watches a running service from outside. Linux only.
import { readFileSync } from 'node:fs';
import { request } from 'undici';
import { type RunningService, childrenOf } from '../support/processes.ts';

/** The sum over the service and its workers, which counts the pages that they share once for each. */
export function residentMemory({ child }: RunningService): number {
  const resident = (pid: number): number => {
    try {
      return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) * 1024;
    } catch {
      return 0; // The worker has just been replaced.
    }
  };
  return [child.pid!, ...childrenOf(child.pid!)].reduce((sum, pid) => sum + resident(pid), 0);
}

export async function peakMemory(service: RunningService, action: () => Promise<unknown>): Promise<number> {
  let peak = 0;
  const sample = () => (peak = Math.max(peak, residentMemory(service)));
  const sampler = setInterval(sample, 20);
  await action().finally(() => clearInterval(sampler));
  return sample();
}

/** In milliseconds, since the last call. It includes the 5 ms between the monitor's own ticks. */
export async function eventLoopDelayP99({ url }: RunningService): Promise<number> {
  const metrics = await (await fetch(`${url}/metrics`)).text();
  return Number(/^nodejs_eventloop_lag_p99_seconds (\S+)/m.exec(metrics)![1]) * 1000;
}

/** Resolves with the status, or `dropped`. */
export async function upload({ url }: RunningService, body: Buffer): Promise<string> {
  try {
    const answer = await request(`${url}/api/scan`, { method: 'POST', body });
    await answer.body.dump();
    return String(answer.statusCode);
  } catch {
    return 'dropped';
  }
}

export function tally(outcomes: readonly string[]): string {
  const kinds = [...new Set(outcomes)].toSorted();
  return kinds.map((kind) => `${kind}: ${outcomes.filter((outcome) => outcome === kind).length}`).join(', ');
}
