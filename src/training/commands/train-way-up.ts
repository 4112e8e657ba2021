import { writeFileSync } from 'node:fs';
import { Command } from 'commander';
import type { Board } from '../../position/board.ts';
import { parsePlacement } from '../../position/fen.ts';
import { WAY_UP_FEATURES, wayUpFeatures, whiteBelowOdds } from '../../vision/clues/way-up-prior.ts';
import { readPositions } from '../generate/art.ts';

const { art } = new Command('npm run train:way-up --')
  .description('Learns from real games which way up a position is likelier to be, by logistic regression.')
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

const rows = Array.from({ length: Math.ceil(weights.length / 16) }, (_, row) => weights.slice(row * 16, row * 16 + 16));
writeFileSync(
  new URL('../../vision/clues/way-up-weights.ts', import.meta.url),
  `// Written by \`npm run train:way-up\`.
// prettier-ignore
export const WAY_UP_WEIGHTS: readonly number[] = [
${rows.map((row) => `  ${row.map((weight) => Number(weight.toFixed(2))).join(', ')},`).join('\n')}
];
`,
);
const right = heldOut.filter((board) => whiteBelowOdds(board, weights) > 0).length;
console.log(`${right} of ${heldOut.length} held-out positions the right way up`);
