// One scan at a time, against two baselines timed in the same run. It times the built code, as users run it.
import sharp from 'sharp';
import { renderBoard } from '../../dist/index.js';
import { loadEngine } from '../../dist/inference/engine.js';
import { collectGarbageInPauses } from '../../dist/scanner/collector.js';
import { scanPicture } from '../../dist/scanner/scan-picture.js';
import { MIDDLEGAME, blank, diagram, screenshot } from '../support/pictures.ts';
import { type Sample, isScreenshot, makeCrop, makePhoto, readCorpus } from './measure.ts';
import { median, medianTime, met, ms, printMachine, printTable, quantile, repeat, time, times } from './measure.ts';
import { loadOriginalNetwork } from './original-network.ts';

const corpus = readCorpus(process.argv[2]);
const { networks } = await loadEngine({ engine: 'onnx', device: 'cpu' });
// As in a worker and in `fenlens scan`.
sharp.concurrency(1);
collectGarbageInPauses();

/** A picture that stands alone in a row gets more rounds than one of the corpus's many. */
async function measure(bytes: Buffer, count = 11) {
  const rounds = await repeat(count, async () => {
    const decode = await time(() => sharp(bytes).raw().toBuffer());
    const stages: Record<string, number> = {};
    let last = performance.now();
    const onStage = (stage: string) => {
      stages[stage] = (stages[stage] ?? 0) + performance.now() - last;
      last = performance.now();
    };
    const start = last;
    const result = await scanPicture(bytes, {}, networks, { onStage });
    return { scan: performance.now() - start, decode, stages, result };
  });
  return {
    ...rounds.toSorted((a, b) => a.scan - b.scan)[count >> 1],
    decode: median(rounds.map(({ decode }) => decode)),
  };
}
type Measured = Awaited<ReturnType<typeof measure>>;

for (const { bytes } of corpus) await scanPicture(bytes, {}, networks);
const measured: (Sample & Measured)[] = [];
for (const sample of corpus) measured.push({ ...sample, ...(await measure(sample.bytes, 3)) });

const drawings: { ms: number; bytes: number }[] = [];
for (const board of measured.flatMap(({ result }) => result.boards)) {
  const { length } = await renderBoard(board.fen, board);
  drawings.push({ bytes: length, ms: await time(() => renderBoard(board.fen, board)) });
}

const screenshots = measured.filter(isScreenshot);
const negatives = measured.filter(({ boards }) => boards.length === 0);
const singles = measured.filter(({ boards, result }) => boards.length === 1 && result.width * result.height <= 12.2e6);
const prints = measured.filter((sample) => sample.boards.length === 1 && !isScreenshot(sample));
const groups: Record<string, Measured[]> = {
  Screenshot: screenshots,
  'No board': negatives,
  'Single print or photo': prints,
  '200 px crop': [await measure(await makeCrop())],
  '48-megapixel photo': [await measure(await makePhoto())],
};

const window = await screenshot();
const [fewPixels, manyPixels] = await Promise.all(
  [1, Math.sqrt(10)].map((scale) =>
    sharp(window)
      .resize(Math.round(1280 * scale))
      .toBuffer(),
  ),
);
const input = await sharp(await diagram(MIDDLEGAME))
  .resize(320)
  .toBuffer();
const page = (columns: number, rows: number) =>
  blank(columns * 400, rows * 400)
    .composite(
      Array.from({ length: columns * rows }, (_, cell) => ({
        input,
        left: (cell % columns) * 400 + 40,
        top: Math.floor(cell / columns) * 400 + 40,
      })),
    )
    .png()
    .toBuffer();
const pixelGrowth = (await measure(manyPixels)).scan / (await measure(fewPixels)).scan;
const tenBoards = await measure(await page(5, 2));
const boardGrowth = tenBoards.scan / (await measure(await page(1, 1))).scan;

// Last, so that its 230 MB of weights disturb nothing else.
const original = await medianTime(9, await loadOriginalNetwork());

const middle = (group: Measured[], pick: (one: Measured) => number) => median(group.map(pick));
const scanOf = ({ scan }: Measured) => scan;
const overDecode = (group: Measured[]) => middle(group, scanOf) / middle(group, ({ decode }) => decode);
const row = (name: string, ratio: number, unit: string, limit: number, alsoMet = true) => [
  name,
  `${times(ratio)} ${unit}`,
  times(limit),
  met(ratio <= limit && alsoMet),
];
const largestDrawing = Math.max(...drawings.map(({ bytes }) => bytes));
const drawing = median(drawings.map((one) => one.ms));

printMachine();
console.log(`The original's network takes ${ms(original)}, and drawing a reply ${ms(drawing)}.\n`);
printTable(
  ['Case', 'Measured', 'Target, at most', ''],
  [
    row('Screenshot', overDecode(screenshots), 'decode', 2.5),
    row('No board', overDecode(negatives), 'decode', 2.5),
    row('Single print or photo', middle(prints, scanOf) / original, 'the original', 1 / 5),
    row(
      'Single board up to 12 megapixels, p95 of the time beyond decode',
      quantile(
        singles.map(({ scan, decode }) => scan - decode),
        0.95,
      ) / original,
      'the original',
      1 / 2,
    ),
    row(
      `Drawing the reply (largest: ${Math.round(largestDrawing / 1000)} KB)`,
      drawing / original,
      'the original',
      1 / 15,
      largestDrawing < 60_000,
    ),
    row('Ten times the pixels', pixelGrowth, 'the time', 12),
    row('Ten times the boards', boardGrowth, 'the time', 12, tenBoards.result.boards.length === 10),
  ],
);
const stages = Object.keys(screenshots[0].stages);
printTable(
  ['Pictures', 'Count', 'Median', 'p95', 'Decode baseline', ...stages.map((stage) => `Stage: ${stage}`)],
  Object.entries(groups).map(([name, group]) => [
    name,
    group.length,
    ms(middle(group, scanOf)),
    ms(quantile(group.map(scanOf), 0.95)),
    ms(middle(group, ({ decode }) => decode)),
    ...stages.map((stage) => ms(middle(group, (one) => one.stages[stage] ?? 0))),
  ]),
);
