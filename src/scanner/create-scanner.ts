import { inspect } from 'node:util';
import { DEVICE_CHOICES, ENGINE_CHOICES } from '../inference/types.ts';
import { COLOURS } from '../position/board.ts';
import { countWorkers, measureCapacity } from './pool/capacity.ts';
import { createQueuedScanner } from './queued-scanner.ts';
import { DEFAULT_LIMITS, type ScanLimits, type ScannerOptions } from './settings.ts';
import type { ScanOptions, ScanResult, Scanner } from './types.ts';

/** Loads the model and resolves with a scanner: in this process, in workers or remote, as the options say. */
export async function createScanner(options: ScannerOptions = {}): Promise<Scanner> {
  expectOneOf('engine', options.engine, ENGINE_CHOICES);
  expectOneOf('device', options.device, DEVICE_CHOICES);
  const limits = { ...DEFAULT_LIMITS };
  for (const name of Object.keys(limits) as (keyof ScanLimits)[]) {
    limits[name] = options[name] ?? limits[name];
    if (!(limits[name] >= 1)) throw invalid(name, 'a number, 1 or more', limits[name]);
  }
  const scanner = await startScanner({ ...options, ...limits });

  return {
    ...scanner,
    async scan(bytes: Uint8Array, scanOptions: ScanOptions = {}): Promise<ScanResult> {
      if (!(bytes instanceof Uint8Array)) throw invalid('bytes', "a file's contents, as a Buffer", typeof bytes);
      for (const name of ['side', 'bottom', 'turn', 'captionTurn'] as const)
        expectOneOf(name, scanOptions[name], COLOURS);
      expectOneOf('priority', scanOptions.priority, ['asked', 'automatic']);
      return scanner.scan(bytes, scanOptions);
    },
  };
}

// Each kind is imported only when chosen: a process that hands its scans to others loads no engine.
async function startScanner(options: ScannerOptions & ScanLimits): Promise<Scanner> {
  const { url, workers = 0 } = options;
  if (url) return (await import('./remote.ts')).createRemoteScanner({ ...options, url });
  const size = workers === 'auto' ? countWorkers(measureCapacity()) : workers;
  if (!Number.isInteger(size) || size < 0) throw invalid('workers', 'a whole number or "auto"', workers);
  if (size > 0) return (await import('./pool/pool.ts')).createPool(size, options);
  const { createInProcessRunner } = await import('./in-process.ts');
  return createQueuedScanner([await createInProcessRunner(options)], options);
}

function expectOneOf(name: string, value: string | undefined, choices: readonly string[]): void {
  if (value !== undefined && !choices.includes(value)) throw invalid(name, `one of ${choices.join(', ')}`, value);
}

function invalid(name: string, expected: string, received: unknown): TypeError {
  return new TypeError(`Expected ${expected} for ${name}, but received ${inspect(received)}.`);
}
