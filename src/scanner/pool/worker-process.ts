import { fork } from 'node:child_process';
import { extname } from 'node:path';
import type { FromWorker, ToWorker, WorkerOptions } from './messages.ts';

export interface WorkerProcess {
  send(message: ToWorker): void;
  /** The worker's next message. Rejects if it exits first, or with a `WorkerTimeout` if the time runs out. */
  receive(timeoutMs: number): Promise<FromWorker>;
  kill(): Promise<void>;
  /** Resolves with the reason. */
  exited: Promise<Error>;
}

export class WorkerTimeout extends Error {}

/** Left alone, glibc keeps the memory of freed pixel buffers: about 50 MB a worker. */
const MALLOC_SETTINGS = { MALLOC_ARENA_MAX: '1', MALLOC_MMAP_THRESHOLD_: '1000000', MALLOC_TRIM_THRESHOLD_: '4000000' };
const EXTENSION = extname(import.meta.url);

/** A process and not a thread: ending a thread inside ONNX Runtime aborts everything, as a decoder's crash would. */
export function forkWorker(options: WorkerOptions): WorkerProcess {
  const child = fork(new URL(`./worker${EXTENSION}`, import.meta.url), [JSON.stringify(options)], {
    execArgv: ['--expose-gc', '--max-semi-space-size=4', ...(EXTENSION === '.ts' ? ['--import', 'tsx'] : [])],
    // The process that opens strangers' files needs no secrets.
    env: {
      ...MALLOC_SETTINGS,
      ...process.env,
      DISCORD_TOKEN: undefined,
      TELEGRAM_TOKEN: undefined,
      FENLENS_API_KEY: undefined,
    },
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });

  // The worker only ever answers, so someone is waiting whenever a message comes.
  let waiting: { resolve(message: FromWorker): void; reject(error: Error): void } | undefined;
  let exitReason: Error | undefined;
  child.on('message', (message: FromWorker) => waiting?.resolve(message));
  const exited = new Promise<Error>((resolve) => {
    child.on('error', resolve);
    child.on('exit', (code, signal) => resolve(new Error(`A worker exited with ${signal ?? `code ${code}`}.`)));
  }).then((reason) => {
    exitReason = reason;
    waiting?.reject(reason);
    return reason;
  });

  return {
    // A failed send means that the worker is gone, which `receive` reports.
    send: (message) => void child.send(message, () => {}),
    async receive(timeoutMs: number): Promise<FromWorker> {
      if (exitReason) throw exitReason;
      const timer = setTimeout(() => waiting?.reject(new WorkerTimeout('A worker stopped answering.')), timeoutMs);
      try {
        return await new Promise((resolve, reject) => (waiting = { resolve, reject }));
      } finally {
        clearTimeout(timer);
      }
    },
    async kill(): Promise<void> {
      child.kill('SIGKILL');
      await exited;
    },
    exited,
  };
}
