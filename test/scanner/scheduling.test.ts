import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { createUploadBudget } from '../../src/http/upload-budget.ts';
import { createFairQueue } from '../../src/scanner/fair-queue.ts';
import { countWorkers, readCpuQuota } from '../../src/scanner/pool/capacity.ts';
import { createMemoryBudget } from '../../src/scanner/pool/memory-budget.ts';
import { temporaryFolder } from '../support/processes.ts';

const entry = (name: string, priority: 'asked' | 'automatic' = 'asked', size = 1) => ({
  name,
  owner: name[0],
  priority,
  size,
});
const names = (entries: ({ name: string } | undefined)[]) => entries.map((found) => found?.name);

describe('the queue', () => {
  it('serves asked-for scans first, and owners in turn', () => {
    const queue = createFairQueue<ReturnType<typeof entry>>(10, 10);
    for (const next of [entry('z1', 'automatic'), entry('a1'), entry('a2'), entry('a3'), entry('b1')]) queue.add(next);
    expect(names(Array.from({ length: 6 }, queue.take))).toEqual(['a1', 'b1', 'a2', 'a3', 'z1', undefined]);
  });

  it('when full, turns away automatic scans, then the flooder, then the newcomer', () => {
    const queue = createFairQueue<ReturnType<typeof entry>>(3, 100);
    for (const next of [entry('z1', 'automatic'), entry('a1'), entry('a2')]) queue.add(next);
    expect(['a3', 'a4', 'b1', 'c1', 'd1'].flatMap((name) => names(queue.add(entry(name))))).toEqual([
      'z1',
      'a4',
      'a3',
      'a2',
      'd1',
    ]);
  });

  it('is bounded in bytes too', () => {
    const queue = createFairQueue<ReturnType<typeof entry>>(100, 10);
    for (const next of [entry('a1', 'asked', 8), entry('b1'), entry('b2')]) expect(queue.add(next)).toEqual([]);
    expect(names(queue.add(entry('b3')))).toEqual(['a1']);
  });
});

it('lends decoding memory in order, and an oversized amount alone', async () => {
  const budget = createMemoryBudget(100);
  const granted: (() => void)[] = [];
  for (const amount of [60, 40, 500, 10]) void budget.reserve(amount).then((release) => granted.push(release));
  for (const [releases, expected] of [
    [[], 2],
    [[0], 2],
    [[1], 3],
    [[2], 4],
  ] as const) {
    for (const index of releases) granted[index]();
    await setImmediate();
    expect(granted).toHaveLength(expected);
  }
});

it('keeps upload room for a modest client when a flooder has spent the budget', () => {
  const budget = createUploadBudget(160);
  const flood = budget.open('flooder');
  expect([flood.grow(160), budget.open('flooder').grow(1), budget.open('other').grow(10)]).toEqual([true, false, true]);
  flood.release();
  expect(budget.open('flooder').grow(150)).toBe(true);
});

it.each([
  [64, 64, 4],
  [2, 24, 2],
  [0.5, 8, 1],
  [8, 1, 2],
  [8, 0.5, 1],
])('gives %d cores and %d GB %d workers', (cores, gigabytes, workers) => {
  expect(countWorkers({ cores, memory: gigabytes * 2 ** 30 })).toBe(workers);
});

it.each([
  [{ 'proc/self/cgroup': '0::/app.slice\n', 'sys/fs/cgroup/app.slice/cpu.max': '150000 100000\n' }, 1.5],
  [{ 'proc/self/cgroup': '0::/\n', 'sys/fs/cgroup/cpu.max': 'max 100000\n' }, Infinity],
  [{ 'sys/fs/cgroup/cpu/cpu.cfs_quota_us': '200000\n', 'sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000\n' }, 2],
  [{}, Infinity],
])('reads the CPU quota from %j', (files, cores) => {
  const root = temporaryFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  expect(readCpuQuota(root)).toBe(cores);
});
