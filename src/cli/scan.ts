import { parseScannerConfig } from '../config.ts';
import { readEnvironment } from '../env-file.ts';
import { describeError } from '../log.ts';
import { collectGarbageInPauses } from '../scanner/collector.ts';
import { createScanner } from '../scanner/create-scanner.ts';
import { ScanError } from '../scanner/errors.ts';
import { countWorkers, measureCapacity } from '../scanner/pool/capacity.ts';
import type { ScanHints, Scanner } from '../scanner/types.ts';
import { type DeliveryFlags, deliver } from './deliver.ts';
import { STANDARD_INPUT, explainReadError, listInputs, readInput } from './inputs.ts';
import { type FileOutcome, boardsOf, createReporter } from './report.ts';

export interface ScanFlags extends Pick<ScanHints, 'side' | 'bottom' | 'turn'>, DeliveryFlags {
  json?: boolean;
  jobs?: number;
}

/** With fewer files, starting workers takes longer than they save. */
const FILES_WORTH_WORKERS = 40;

/** Returns whether every file gave a board and every delivery worked. */
export async function scanFiles(paths: readonly string[], flags: ScanFlags): Promise<boolean> {
  if (paths.filter((path) => path === STANDARD_INPUT).length > 1)
    throw new Error('Standard input can be read only once.');
  // As when piped into `head`: no one wants the rest.
  process.stdout.on('error', () => process.exit(1));

  collectGarbageInPauses();
  const settings = parseScannerConfig(await readEnvironment());
  const files = await listInputs(paths);
  const jobs = Math.min(files.length, flags.jobs ?? chooseJobs(files.length, settings.workers));
  // Files are read only as they are needed, so the queue needs no bound of its own.
  const unbounded = { queueLength: Infinity, queueBytes: Infinity };
  const scanner = await createScanner({ ...settings, ...unbounded, workers: jobs > 1 ? jobs : 0 });

  const hints = { side: flags.side, bottom: flags.bottom, turn: flags.turn };
  const reporter = createReporter(files.length, flags.json ?? false);
  const outcomes: FileOutcome[] = [];
  let started = 0;
  let reported = 0;
  async function work(): Promise<void> {
    while (started < files.length) {
      const index = started++;
      outcomes[index] = await scanFile(files[index], scanner, hints, settings.maxBytes);
      while (outcomes[reported]) reporter.report(outcomes[reported++]);
    }
  }
  // One more than the workers, so that a file is always read and waiting.
  await Promise.all(Array.from({ length: jobs > 1 ? jobs + 1 : 1 }, work)).finally(() => scanner.close());
  reporter.finish();

  return (await deliver(outcomes, flags)) && outcomes.every((outcome) => boardsOf(outcome).length > 0);
}

function chooseJobs(fileCount: number, workers: number | 'auto' = 'auto'): number {
  if (fileCount < FILES_WORTH_WORKERS) return 1;
  return workers === 'auto' ? countWorkers(measureCapacity()) : workers;
}

async function scanFile(file: string, scanner: Scanner, hints: ScanHints, maxBytes: number): Promise<FileOutcome> {
  try {
    return { file, ...(await scanner.scan(await readInput(file, maxBytes), hints)) };
  } catch (error) {
    if (!(error instanceof ScanError))
      return { file, error: explainReadError(error as Error), code: 'unreadable-file' };
    // Here the user is the operator too, and needs the reason for a fault.
    const isFault = error.code === 'scan-failed' || error.code === 'unavailable';
    return { file, error: isFault ? describeError(error) : error.message, code: error.code };
  }
}
