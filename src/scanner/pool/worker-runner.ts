import { ScanError } from '../errors.ts';
import type { Runner } from '../queued-scanner.ts';
import type { ScanHints, ScanResult, ScannerInfo } from '../types.ts';
import type { MemoryBudget } from './memory-budget.ts';
import type { FromWorker, WorkerOptions } from './messages.ts';
import { type WorkerProcess, WorkerTimeout, forkWorker } from './worker-process.ts';

/** CUDA compiles its kernels at first start on a card newer than its libraries. */
const START_TIMEOUT_MS = 600_000;

/** Keeps one worker process alive, replacing it when it crashes, hangs or bloats. */
export function createWorkerRunner(options: WorkerOptions, timeoutMs: number, budget: MemoryBudget): Runner {
  let current: { worker: WorkerProcess; ready: Promise<ScannerInfo> } | undefined;
  let closed = false;

  function ensureWorker(): NonNullable<typeof current> {
    if (closed) throw new Error('The scanner is closed.');
    if (current) return current;
    const worker = forkWorker(options);
    const ready = awaitReady(worker);
    let started = false;
    ready.then(() => (started = true)).catch(() => {});
    void worker.exited.then(() => {
      current = undefined;
      // One that never started is tried again only on demand, or a broken install would spin.
      if (started && !closed) ensureWorker();
    });
    return (current = { worker, ready });
  }

  async function run(bytes: Uint8Array, hints: ScanHints): Promise<ScanResult> {
    const { worker, ready } = ensureWorker();
    await ready;
    let release: (() => void) | undefined;
    let answer: FromWorker;
    try {
      worker.send({ type: 'scan', bytes, hints });
      while ((answer = await worker.receive(timeoutMs)).type !== 'done') {
        if (answer.type === 'reserve') release = await budget.reserve(answer.amount);
        worker.send({ type: 'reserved' });
      }
      if (answer.bloated) await worker.kill();
    } catch (cause) {
      await worker.kill();
      if (!(cause instanceof WorkerTimeout)) throw cause;
      throw new ScanError('timeout', 'This picture took too long to read. Send a screenshot or a smaller copy.', {
        cause,
      });
    } finally {
      release?.();
    }
    const { outcome } = answer;
    if ('result' in outcome) return outcome.result;
    throw new ScanError(outcome.code, outcome.message, { cause: outcome.detail });
  }

  return {
    run,
    info: async () => ensureWorker().ready,
    async close(): Promise<void> {
      closed = true;
      await current?.worker.kill();
    },
  };
}

async function awaitReady(worker: WorkerProcess): Promise<ScannerInfo> {
  try {
    const message = await worker.receive(START_TIMEOUT_MS);
    if (message.type === 'ready') return message.info;
    throw new Error(message.type === 'failed-to-start' ? message.message : 'A worker spoke out of turn.');
  } catch (error) {
    await worker.kill();
    throw error;
  }
}
