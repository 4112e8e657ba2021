// Sends many uploads at once to a fresh service with two workers and both bots. Further arguments are large files to try too.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import sharp from 'sharp';
import { pngClaiming } from '../support/formats.ts';
import { enlarged } from '../support/pictures.ts';
import { startWholeProduct } from '../support/whole-product.ts';
import { isScreenshot, makePhoto, megabytes, met, printMachine, printTable, readCorpus, time } from './measure.ts';
import { peakMemory, tally, upload } from './watch.ts';

const [folder, ...largeFiles] = process.argv.slice(2);
const screenshots = readCorpus(folder)
  .filter(isScreenshot)
  .map(({ bytes }) => bytes);
const photo = await makePhoto(8160, 6120);
const cycle = (count: number, ...files: Buffer[]) =>
  Array.from({ length: count }, (_, index) => files[index % files.length]);

const BURSTS: [name: string, files: Buffer[], limitInMegabytes: number][] = [
  ['100 screenshots', cycle(100, ...screenshots), 700],
  ['500 screenshots', cycle(500, ...screenshots), 700],
  ['500 photos of 12 megapixels', cycle(500, await makePhoto(4000, 3000)), 700],
  [
    '12 JPEGs of 50 megapixels, half progressive',
    cycle(12, photo, await sharp(photo).jpeg({ progressive: true }).toBuffer()),
    1000,
  ],
  ['12 PNGs of 50 megapixels', cycle(12, await (await enlarged(8160, 6120)).png().toBuffer()), 1000],
  [
    '40 files of 60 MB or 2,500 megapixels',
    cycle(40, Buffer.alloc(60 * 2 ** 20), await pngClaiming(50_000, 50_000)),
    700,
  ],
  ...largeFiles.map((path): [string, Buffer[], number] => [
    `12 of ${basename(path)}`,
    cycle(12, readFileSync(path)),
    1000,
  ]),
];

const rows = [];
for (const [name, files, limit] of BURSTS) {
  const product = await startWholeProduct();
  let [outcomes, elapsed] = [[] as string[], 0];
  const peak = await peakMemory(product, async () => {
    elapsed = await time(async () => (outcomes = await Promise.all(files.map((bytes) => upload(product, bytes)))));
  });
  await product.stop();
  const isMet = peak < limit * 2 ** 20 && outcomes.every((outcome) => ['200', '413', '503'].includes(outcome));
  const sent = megabytes(files.reduce((sum, { length }) => sum + length, 0));
  rows.push([
    name,
    sent,
    tally(outcomes),
    `${(elapsed / 1000).toFixed(1)} s`,
    megabytes(peak),
    `${limit} MB`,
    met(isMet),
  ]);
}
printMachine();
printTable(['At once', 'Size', 'Answers by status', 'Time', 'Peak memory', 'Target', ''], rows);
