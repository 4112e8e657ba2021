// The entry point of a worker process. Its one argument is its options, as JSON.
import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import sharp from 'sharp';
import { describeError } from '../../log.ts';
import { collectGarbageInPauses } from '../collector.ts';
import { ScanError, toScanError } from '../errors.ts';
import { createInProcessRunner } from '../in-process.ts';
import type { Runner } from '../queued-scanner.ts';
import { MEGABYTE } from '../settings.ts';
import type { FromWorker, Outcome, ToWorker, WorkerOptions } from './messages.ts';

/** What a scan may use without asking the pool, and the growth after which garbage is collected. */
const ALLOWANCE = 48 * MEGABYTE;
/** Of dead pixel buffers. V8 by itself lets 64 MB pile up. */
const MAX_GARBAGE = 14 * MEGABYTE;
const MAX_LASTING_GROWTH = 128 * MEGABYTE;

// Ctrl+C and service managers signal the whole process group, but the scan in hand is to be finished.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
process.on('disconnect', () => process.exit());
sharp.concurrency(1);
collectGarbageInPauses();

const options: WorkerOptions = JSON.parse(process.argv[2]);
const send = (message: FromWorker): void => void process.send!(message, () => {});

async function reserveMemory(amount: number): Promise<void> {
  if (amount <= ALLOWANCE) return;
  if (amount > options.spareMemory) {
    throw new ScanError(
      'too-many-pixels',
      'This picture needs more memory than I have. Send a screenshot or a smaller copy.',
    );
  }
  send({ type: 'reserve', amount });
  await once(process, 'message');
}

function serve(runner: Runner): void {
  const memoryAtStart = process.memoryUsage.rss();
  let memoryAtRest = memoryAtStart;
  let externalAtRest = 0;

  process.on('message', async (request: ToWorker) => {
    if (request.type !== 'scan') return;
    const outcome = await runner.run(request.bytes, request.hints).then((result) => ({ result }), toFailure);
    // V8 is in no hurry to free pixel buffers, but the pool is about to lend their memory to another worker.
    const { rss, external } = process.memoryUsage();
    if (external > externalAtRest + MAX_GARBAGE || rss > memoryAtRest + ALLOWANCE) {
      gc!();
      await setImmediate();
      ({ rss: memoryAtRest, external: externalAtRest } = process.memoryUsage());
    }
    send({ type: 'done', outcome, bloated: memoryAtRest > memoryAtStart + MAX_LASTING_GROWTH });
  });
}

function toFailure(error: unknown): Outcome {
  const { code, message, cause } = toScanError(error);
  return { code, message, detail: cause === undefined ? undefined : describeError(cause) };
}

try {
  const runner = await createInProcessRunner({ ...options, reserveMemory });
  serve(runner);
  send({ type: 'ready', info: await runner.info() });
} catch (error) {
  send({ type: 'failed-to-start', message: describeError(error) });
}
