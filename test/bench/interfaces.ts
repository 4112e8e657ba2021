// The same pictures through each interface, one at a time.
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createScanner, renderBoard } from '../../dist/index.js';
import { form, post, run, temporaryFolder } from '../support/processes.ts';
import { askInChat, startWholeProduct } from '../support/whole-product.ts';
import { isScreenshot, makeCrop, makePhoto, readCorpus } from './measure.ts';
import { median, medianTime, met, ms, printMachine, printTable, time, times } from './measure.ts';

const screenshots = readCorpus(process.argv[2]).filter(isScreenshot);
const photo = await makePhoto();
const inputs: Record<string, Buffer[]> = {
  '200 px crop': Array(30).fill(await makeCrop()),
  'Corpus screenshots': screenshots.map(({ bytes }) => bytes),
  [`48-megapixel photo (${Math.round(photo.length / 2 ** 20)} MB)`]: Array(5).fill(photo),
};

const scanner = await createScanner();
const product = await startWholeProduct();
const INTERFACES: Record<string, (bytes: Buffer) => Promise<unknown>> = {
  Library: (bytes) => scanner.scan(bytes),
  'Library, and drawing': async (bytes) => {
    const [board] = (await scanner.scan(bytes)).boards;
    if (board) await renderBoard(board.fen, board);
  },
  HTTP: (bytes) => post(`${product.url}/api/scan`, form(bytes)),
  Discord: (bytes) => askInChat(product.discord, bytes),
  Telegram: (bytes) => askInChat(product.telegram, bytes),
};

/** The interfaces take turns, which shares out any drift and stays under the platforms' rates. */
async function timeEach(files: Buffer[]): Promise<Record<string, number>> {
  const found: Record<string, number[]> = {};
  for (const bytes of files) {
    for (const [name, send] of Object.entries(INTERFACES)) {
      (found[name] ??= []).push(await time(() => send(bytes)));
      await sleep(10);
    }
  }
  return Object.fromEntries(Object.entries(found).map(([name, values]) => [name, median(values)]));
}

await timeEach(inputs['Corpus screenshots']);
const columns: Record<string, number>[] = [];
for (const files of Object.values(inputs)) columns.push(await timeEach(files));
await Promise.all([product.stop(), scanner.close()]);

const cwd = temporaryFolder();
for (const [index, files] of Object.values(inputs).entries()) {
  writeFileSync(join(cwd, 'picture'), files.toSorted((a, b) => a.length - b.length)[files.length >> 1]);
  columns[index]['Command line, from cold'] = await medianTime(7, () => run(['scan', 'picture'], { cwd }));
}
const bareNode = await medianTime(15, () => run(['-e', '0'], { cwd, command: [process.execPath] }));
const batch = screenshots.slice(0, 30).map(({ path }) => resolve(path));
const scanBatch = (copies: number) =>
  time(() => run(['scan', '--jobs', '1', ...Array(copies).fill(batch).flat()], { cwd }));
const fileGrowth = (await scanBatch(10)) / (await scanBatch(1));

printMachine();
printTable(
  ['Median', ...Object.keys(inputs)],
  Object.keys(columns[0]).map((name) => [name, ...columns.map((column) => ms(column[name]))]),
);
const corpus = columns[1];
const targets: [string, number, string, number][] = [
  ['Discord, event to reply', corpus.Discord / corpus['Library, and drawing'], '(scan + drawing)', 1.3],
  ['Telegram, event to reply', corpus.Telegram / corpus['Library, and drawing'], '(scan + drawing)', 1.3],
  ['`fenlens scan` from cold', corpus['Command line, from cold'] / bareNode, `\`node -e 0\` (${ms(bareNode)})`, 15],
  ['Ten times the files', fileGrowth, 'the time', 12],
];
printTable(
  ['Case', 'Measured', 'Target, at most', ''],
  targets.map(([name, ratio, unit, limit]) => [name, `${times(ratio)} ${unit}`, times(limit), met(ratio <= limit)]),
);
