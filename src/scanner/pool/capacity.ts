import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { join } from 'node:path';
import { MEGABYTE } from '../settings.ts';

export interface Capacity {
  cores: number;
  memory: number;
}

const MAX_DEFAULT_WORKERS = 4;
/** The main process with a full queue, and one very large picture being decoded. */
const SHARED_MEMORY = 512 * MEGABYTE;
const MEMORY_PER_WORKER = 200 * MEGABYTE;

export function countWorkers({ cores, memory }: Capacity): number {
  const fitting = Math.floor((memory - SHARED_MEMORY) / MEMORY_PER_WORKER);
  return Math.max(1, Math.min(MAX_DEFAULT_WORKERS, Math.ceil(cores), fitting));
}

/** What is left for decoding one large picture. */
export function findSpareMemory({ memory }: Capacity, workers: number): number {
  return Math.max(MEMORY_PER_WORKER, memory - (workers + 1) * MEMORY_PER_WORKER);
}

/** What this process may really use, which in a container is less than the machine has. */
export function measureCapacity(): Capacity {
  return {
    cores: Math.min(availableParallelism(), readCpuQuota()),
    memory: Math.min(totalmem(), process.constrainedMemory() || Infinity),
  };
}

/** The control group's limit in cores, which Node 20's `availableParallelism` ignores. */
export function readCpuQuota(root = '/'): number {
  const read = (...parts: string[]): string => {
    const path = join(root, ...parts);
    return existsSync(path) ? readFileSync(path, 'utf8').trim() : '';
  };
  const group = /^0::(.*)$/m.exec(read('proc/self/cgroup'))?.[1] ?? '';
  const [quota, period] = (
    read('sys/fs/cgroup', group, 'cpu.max') ||
    `${read('sys/fs/cgroup/cpu/cpu.cfs_quota_us')} ${read('sys/fs/cgroup/cpu/cpu.cfs_period_us')}`
  )
    .split(' ')
    .map(Number);
  return quota > 0 ? quota / period : Infinity;
}
