import type { EngineOptions } from '../../inference/types.ts';
import { createQueuedScanner } from '../queued-scanner.ts';
import { MEGABYTE, type ScanLimits } from '../settings.ts';
import type { Scanner } from '../types.ts';
import { findSpareMemory, measureCapacity } from './capacity.ts';
import { createMemoryBudget } from './memory-budget.ts';
import { createWorkerRunner } from './worker-runner.ts';

/** Pooled for pictures that need more than a worker's own allowance. */
const DECODING_MEMORY_PER_WORKER = 100 * MEGABYTE;

/** Resolves once every worker has loaded the model. */
export async function createPool(size: number, options: EngineOptions & ScanLimits): Promise<Scanner> {
  const { engine, device, modelDir, maxBytes, maxPixels, timeoutMs } = options;
  const spareMemory = findSpareMemory(measureCapacity(), size);
  const budget = createMemoryBudget(size * DECODING_MEMORY_PER_WORKER);
  const runners = Array.from({ length: size }, () =>
    createWorkerRunner({ engine, device, modelDir, maxBytes, maxPixels, spareMemory }, timeoutMs, budget),
  );
  const scanner = createQueuedScanner(runners, options);
  try {
    await Promise.all(runners.map((runner) => runner.info()));
  } catch (error) {
    await scanner.close();
    throw error;
  }
  return scanner;
}
