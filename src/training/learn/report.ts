import { writeFileSync } from 'node:fs';
import { createCanvas } from '@napi-rs/canvas';
import { registerBundledFonts } from '../generate/art.ts';

const CELL = 44;
const MARGIN = 84;

function total(counts: number[]): number {
  return counts.reduce((sum, count) => sum + count, 0);
}

function drawConfusion(classes: readonly string[], confusion: number[][], shown: number[]): Buffer {
  const canvas = createCanvas(MARGIN + classes.length * CELL + 12, MARGIN + shown.length * CELL + 12);
  const context = canvas.getContext('2d');
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.font = `11px ${registerBundledFonts()[0]}`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  const write = (text: string, x: number, y: number, width = CELL - 2): void => {
    context.fillStyle = 'black';
    context.fillText(text, x, y, width);
  };
  write('Rows: true class. Columns: class read.', canvas.width / 2, 24, canvas.width);
  classes.forEach((name, column) => write(name, MARGIN + (column + 0.5) * CELL, MARGIN - 14));
  shown.forEach((label, row) => {
    write(classes[label], MARGIN / 2, MARGIN + (row + 0.5) * CELL, MARGIN);
    confusion[label].forEach((count, column) => {
      const strength = Math.log1p(count) / Math.log1p(total(confusion[label]));
      context.fillStyle = `hsl(${column === label ? 135 : 8},60%,${Math.round(97 - 38 * strength)}%)`;
      context.fillRect(MARGIN + column * CELL, MARGIN + row * CELL, CELL - 1, CELL - 1);
      if (count > 0) write(String(count), MARGIN + (column + 0.5) * CELL, MARGIN + (row + 0.5) * CELL);
    });
  });
  return canvas.toBuffer('image/png');
}

/** Writes `<stem>.md` with each class's results and `<stem>.png` with the confusion matrix. */
export function writeReport(classes: readonly string[], confusion: number[][], stem: string): void {
  const shown = [...classes.keys()].filter((label) => total(confusion[label]) > 0);
  const percent = (part: number, whole: number): string => `${((100 * part) / Math.max(1, whole)).toFixed(2)}%`;
  const rows = shown.map((label) => {
    const [right, examples] = [confusion[label][label], total(confusion[label])];
    const claimed = total(confusion.map((row) => row[label]));
    return `| \`${classes[label]}\` | ${examples} | ${percent(right, examples)} | ${percent(right, claimed)} |`;
  });
  writeFileSync(
    `${stem}.md`,
    ['| Class | Examples | Recall | Precision |', '|---|---|---|---|', ...rows, ''].join('\n'),
  );
  writeFileSync(`${stem}.png`, drawConfusion(classes, confusion, shown));
}
