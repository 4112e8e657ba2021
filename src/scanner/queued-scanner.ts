import { ScanError, busy, toScanError, tooLarge } from './errors.ts';
import { type QueueEntry, createFairQueue } from './fair-queue.ts';
import type { ScanLimits } from './settings.ts';
import type { ScanHints, ScanOptions, ScanResult, Scanner, ScannerInfo } from './types.ts';

/** Does one scan at a time, in this process or in a worker. */
export interface Runner {
  run(bytes: Uint8Array, hints: ScanHints): Promise<ScanResult>;
  info(): Promise<ScannerInfo>;
  close(): Promise<void>;
}

interface Job extends QueueEntry {
  bytes: Uint8Array;
  hints: ScanHints;
  resolve(result: ScanResult): void;
  reject(error: ScanError): void;
}

/** Feeds the runners from one bounded, fair queue. */
export function createQueuedScanner(runners: readonly Runner[], limits: ScanLimits): Scanner {
  const queue = createFairQueue<Job>(limits.queueLength, limits.queueBytes);
  const working = new Map<Runner, Promise<void>>();
  let closed: Promise<void> | undefined;

  async function drainQueue(runner: Runner): Promise<void> {
    for (let job = queue.take(); job; job = queue.take()) {
      try {
        job.resolve(await runner.run(job.bytes, job.hints));
      } catch (error) {
        job.reject(toScanError(error));
      }
    }
    working.delete(runner);
  }

  return {
    scan(bytes: Uint8Array, { priority = 'asked', owner = '', ...hints }: ScanOptions = {}): Promise<ScanResult> {
      return new Promise((resolve, reject) => {
        if (closed) throw new ScanError('unavailable', 'The scanner is shutting down. Try again in a moment.');
        if (bytes.length > limits.maxBytes) throw tooLarge(limits.maxBytes);
        const job: Job = { priority, owner, size: bytes.length, bytes, hints, resolve, reject };
        for (const evicted of queue.add(job)) evicted.reject(busy());
        // While a runner is idle the queue holds only this job, so there is one to take.
        const idle = runners.find((runner) => !working.has(runner));
        if (idle) working.set(idle, drainQueue(idle));
      });
    },
    info: () => Promise.any(runners.map((runner) => runner.info())),
    close(): Promise<void> {
      closed ??= Promise.all(working.values()).then(async () => {
        await Promise.all(runners.map((runner) => runner.close()));
      });
      return closed;
    },
  };
}
