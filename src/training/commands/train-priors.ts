import { writeFileSync } from 'node:fs';
import { Command } from 'commander';
import type { Board } from '../../position/board.ts';
import { parsePlacement } from '../../position/fen.ts';
import { WAY_UP_FEATURES, wayUpFeatures, whiteBelowOdds } from '../../vision/clues/way-up-prior.ts';
import { readPositions } from '../generate/art.ts';

const { art } = new Command('npm run train:priors --')
  .description('Learns from real games which way up a position is likelier to be, and where pieces tend to stand.')
  .requiredOption('--art <folder>', 'the folder that holds positions/games.tsv')
  .parse()
  .opts<{ art: string }>();

const EPOCHS = 12;
const boards = readPositions(art).map(({ fen }) => parsePlacement(fen.split(' ')[0]) as Board);
const heldOut = boards.splice(0, boards.length / 10);
const weights = Array<number>(WAY_UP_FEATURES).fill(0);
for (let epoch = 0; epoch < EPOCHS; epoch++) {
  for (const board of boards) {
    const step = (0.04 * (1 - epoch / EPOCHS)) / (1 + Math.exp(whiteBelowOdds(board, weights)));
    for (const feature of wayUpFeatures(board)) weights[feature] += step;
    for (const feature of wayUpFeatures(board.toReversed())) weights[feature] -= step;
  }
}

const counts = Array<number>(WAY_UP_FEATURES).fill(0);
for (const board of boards) for (const feature of wayUpFeatures(board)) counts[feature]++;
// Smoothed, so that no square is ruled out for any piece.
const habits = counts.slice(0, 6 * 64).map((count) => Math.log(count / boards.length + 0.003));

function table(name: string, values: number[]): string {
  const rows = Array.from({ length: Math.ceil(values.length / 16) }, (_, row) => values.slice(row * 16, row * 16 + 16));
  const lines = rows.map((row) => `  ${row.map((value) => Number(value.toFixed(2))).join(', ')},\n`);
  return `\n// prettier-ignore\nexport const ${name}: readonly number[] = [\n${lines.join('')}];\n`;
}

writeFileSync(
  new URL('../../vision/position-statistics.ts', import.meta.url),
  `// Written by \`npm run train:priors\`.\n${table('WAY_UP_WEIGHTS', weights)}${table('PIECE_SQUARE_HABITS', habits)}`,
);
const right = heldOut.filter((board) => whiteBelowOdds(board, weights) > 0).length;
console.log(`${right} of ${heldOut.length} held-out positions the right way up`);
