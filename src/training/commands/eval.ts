import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import sharp from 'sharp';
import { loadEngine } from '../../inference/engine.ts';
import { scanPicture } from '../../scanner/scan-picture.ts';
import type { ScannedBoard } from '../../scanner/types.ts';
import { writeContactSheet, type SheetEntry } from '../evaluate/contact-sheet.ts';
import { findShortfalls } from '../evaluate/floors.ts';
import { judgePicture, type Label } from '../evaluate/score.ts';
import { formatSummary, type Outcome } from '../evaluate/summary.ts';

const command = new Command('npm run eval --')
  .description('Scores the scanner on a folder of pictures with a labels.jsonl.')
  .argument('<folder>')
  .option('--model <folder>', 'other weights than the shipped ones')
  .option('--sheet <file>', 'where to draw the misses', 'misses.png')
  .option('--check', 'fail if a result is under its floor', false)
  .parse();
const [folder] = command.args;
const options = command.opts<{ model?: string; sheet: string; check: boolean }>();
const MOST_ON_SHEET = 48;

/** The board and its surroundings where just one was found, else the whole picture. */
async function excerpt(bytes: Buffer, boards: ScannedBoard[], width: number, height: number): Promise<Buffer> {
  const image = sharp(bytes).autoOrient();
  if (boards.length === 1) {
    const [[left, right], [top, bottom]] = [width, height].map((limit, axis) => {
      const values = boards[0].corners.map((corner) => corner[axis]);
      const margin = (Math.max(...values) - Math.min(...values)) * 0.12;
      return [Math.max(0, Math.min(...values) - margin), Math.min(limit, Math.max(...values) + margin)].map(Math.round);
    });
    image.extract({ left, top, width: right - left, height: bottom - top });
  }
  return image.resize(400, 400, { fit: 'inside' }).png().toBuffer();
}

const engine = await loadEngine({ modelDir: options.model });
const outcomes: Outcome[] = [];
const misses: SheetEntry[] = [];
for (const line of readFileSync(join(folder, 'labels.jsonl'), 'utf8').trim().split('\n')) {
  const label = JSON.parse(line) as Label;
  const bytes = readFileSync(join(folder, label.file));
  const { boards, width, height } = await scanPicture(bytes, {}, engine.networks);
  const verdicts = judgePicture(label, boards);
  const falseBoard = label.boards.length === 0 && boards.length > 0;
  outcomes.push({ label, verdicts, falseBoard });

  const notes = falseBoard ? ['false board'] : verdicts.flatMap((verdict) => verdict.notes);
  if (notes.length === 0) continue;
  const caption = `${label.file}: ${notes.join('; ')}`;
  console.log(caption);
  if (misses.length < MOST_ON_SHEET) misses.push({ picture: await excerpt(bytes, boards, width, height), caption });
}
await engine.close();

console.log(`\n${formatSummary(outcomes)}`);
if (misses.length > 0) {
  await writeContactSheet(misses, 400, 4, options.sheet);
  console.log(`\nThe misses are drawn in ${options.sheet}`);
}
for (const shortfall of options.check ? findShortfalls(outcomes) : []) {
  console.error(`Under the floor. ${shortfall}`);
  process.exitCode = 1;
}
