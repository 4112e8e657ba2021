import sharp from 'sharp';
import { afterEach, describe, expect, it } from 'vitest';
import { type Scanner, type ScannerOptions, createScanner } from '../../src/index.ts';
import { createMemoryBudget } from '../../src/scanner/pool/memory-budget.ts';
import { createWorkerRunner } from '../../src/scanner/pool/worker-runner.ts';
import { createQueuedScanner } from '../../src/scanner/queued-scanner.ts';
import { DEFAULT_LIMITS } from '../../src/scanner/settings.ts';
import { LARGE_FILES, pngClaiming } from '../support/formats.ts';
import { MIDDLEGAME, blank, placementOf, screenshot, toBmp } from '../support/pictures.ts';
import { childrenOf, temporaryFolder } from '../support/processes.ts';

const picture = await screenshot();
let scanner: Scanner;
afterEach(() => scanner?.close());

const start = async (options: ScannerOptions = {}) => (scanner = await createScanner({ workers: 1, ...options }));
const read = (bytes = picture) =>
  scanner.scan(bytes).then(
    ({ boards }) => placementOf(boards[0].fen),
    ({ code }) => code,
  );

describe.runIf(process.platform === 'linux')('a worker that', () => {
  it('crashes fails only the scan in its hands, and is replaced', async () => {
    await start();
    const [worker] = childrenOf(process.pid);
    process.kill(worker, 'SIGSTOP');
    const scans = [read(), read()];
    process.kill(worker, 'SIGKILL');
    expect(await Promise.all(scans)).toEqual(['scan-failed', MIDDLEGAME]);
  });

  it('hangs is ended at the deadline, and replaced', async () => {
    await start({ timeoutMs: 3000 });
    const [worker] = childrenOf(process.pid);
    process.kill(worker, 'SIGSTOP');
    expect(await read()).toBe('timeout');
    await expect.poll(() => read()).toBe(MIDDLEGAME);
    expect(childrenOf(process.pid)).not.toContain(worker);
  });
});

it('answers busy past the end of the queue, and finishes the rest before it closes', async () => {
  await start({ queueLength: 2 });
  const scans = [read(), read(), read(), read()];
  await scanner.close();
  expect(await Promise.all([...scans, read()])).toEqual([MIDDLEGAME, MIDDLEGAME, MIDDLEGAME, 'busy', 'unavailable']);
});

it('gets through pictures that each need the whole memory budget', async () => {
  await start({ workers: 2 });
  const heavy = await sharp(await LARGE_FILES['50-megapixel JPEG']())
    .jpeg({ progressive: true })
    .toBuffer();
  const scans = [read(heavy), read(heavy.subarray(0, 100_000)), read(heavy), read()];
  expect(await Promise.all(scans)).toEqual([MIDDLEGAME, 'damaged-image', MIDDLEGAME, MIDDLEGAME]);
});

it('refuses a picture that the machine has no memory for', async () => {
  const options = { ...DEFAULT_LIMITS, spareMemory: 50e6 };
  scanner = createQueuedScanner([createWorkerRunner(options, 60_000, createMemoryBudget(1e9))], DEFAULT_LIMITS);
  const large = await pngClaiming(4000, 4000);
  expect(await Promise.all([read(large), read()])).toEqual(['too-many-pixels', MIDDLEGAME]);
});

it.each([0, -5])('still lends memory after a BMP that claims a width of %d', async (width) => {
  await start();
  const bmp = await toBmp(picture);
  bmp.writeInt32LE(width, 18);
  const large = await blank(4000, 4000)
    .composite([{ input: picture }])
    .png()
    .toBuffer();
  expect(await Promise.all([read(bmp), read(large)])).toEqual(['damaged-image', MIDDLEGAME]);
});

it('says why a worker could not start', async () => {
  await expect(start({ modelDir: temporaryFolder() })).rejects.toThrow(/model could not be started.*squares/);
});
