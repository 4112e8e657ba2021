import {
  applyLevels,
  cutTiles,
  EMPTY,
  measureLevels,
  OTHER,
  SQUARE_CLASSES,
  TILE_LENGTH,
  TILE_SIZE,
} from '../../vision/squares/tiles.ts';
import { Random } from '../generate/random.ts';
import { generateScene, misplace } from '../generate/scene.ts';
import { realPhotoSquares } from './real-photos.ts';
import { realSquare } from './real-squares.ts';
import type { Example, Sources, Task } from './task.ts';

export const SQUARE_SCENES = { margin: 0.25, coordinateChance: 0.6, smallestSquare: 13, printShare: 0.48 };
const REAL_SQUARES_PER_SCENE = 6;

function isFeatureless(input: Float32Array): boolean {
  const centre = input[(TILE_LENGTH + TILE_SIZE * 3) / 2 + 1];
  return input.filter((value, i) => i % 3 === 1 && Math.abs(value - centre) > 0.35).length < 150;
}

async function examples({ art, real, emptyShare, validation }: Sources, seed: number): Promise<Example[]> {
  const random = new Random(~seed);
  const scene = await generateScene(art, seed, { ...SQUARE_SCENES, emptyShare });
  const tiles = cutTiles(scene.raster, misplace(scene.project, random, random.pick([0.02, 0.05, 0.09, 0.15])));
  const inputs = applyLevels(tiles, measureLevels(tiles));
  const found = scene.board.flatMap((piece, square): Example[] => {
    const input = inputs.subarray(square * TILE_LENGTH, (square + 1) * TILE_LENGTH);
    if (scene.hidden[square] < 0.2) return [{ input, label: SQUARE_CLASSES.indexOf(piece ?? 'empty') }];
    // Half-hidden squares have no right answer, and a blank cover looks just like an empty square.
    return scene.hidden[square] > 0.6 && !isFeatureless(input) ? [{ input, label: OTHER }] : [];
  });
  for (let i = 0; real && i < REAL_SQUARES_PER_SCENE; i++) found.push(await realSquare(real, random, validation));
  if (real && !validation && random.chance(0.12)) found.push(...(await realPhotoSquares(real, random)));
  return found;
}

const LAST = TILE_SIZE - 1;
const ROW = TILE_SIZE * 3;
/** For each quarter turn clockwise: the source offset of the first pixel, and the steps across and down. */
const TURNS = [
  [0, 3, ROW],
  [LAST * ROW, -ROW, 3],
  [LAST * ROW + LAST * 3, -3, -ROW],
  [LAST * 3, ROW, -3],
];

function vary(input: Float32Array, label: number, random: Random, out: Float32Array): number {
  const isPiece = label !== EMPTY && label !== OTHER;
  const quarters = random.chance(isPiece ? 0.06 : 0.3) ? 1 + random.below(3) : 0;
  let [first, across, down] = TURNS[quarters];
  if (random.chance(0.3)) {
    // Mirrors the upright piece: along the rows when it stands or hangs, along the columns when it lies.
    if (quarters % 2 === 0) [first, across] = [first + LAST * across, -across];
    else [first, down] = [first + LAST * down, -down];
  }
  const gain = 1 + random.around(0.25);
  const [red, green, blue] = [0, 0, 0].map(() => random.around(0.08));
  const lift = random.around(0.15);
  const saturation = random.chance(0.07) ? 0 : 1 + random.around(0.4);
  const swap = random.chance(0.15) ? 2 : 0;
  for (let y = 0, at = 0; y < TILE_SIZE; y++) {
    for (let x = 0, from = first + y * down; x < TILE_SIZE; x++, from += across) {
      const tone = input[from] * 0.3 + input[from + 1] * 0.59 + input[from + 2] * 0.11;
      const base = tone * (1 - saturation) * gain + lift;
      out[at++] = base + input[from + swap] * saturation * gain + red;
      out[at++] = base + input[from + 1] * saturation * gain + green;
      out[at++] = base + input[from + 2 - swap] * saturation * gain + blue;
    }
  }
  return isPiece && quarters > 0 ? OTHER + quarters : label;
}

export const squaresTask: Task = {
  classes: SQUARE_CLASSES,
  layers: [
    { kind: 'conv', filters: 32, size: 4, stride: 2 },
    { kind: 'conv', filters: 48, size: 3, stride: 2 },
    { kind: 'conv', filters: 48, size: 3, stride: 1 },
    { kind: 'conv', filters: 96, size: 3, stride: 2 },
    { kind: 'conv', filters: 96, size: 3, stride: 1 },
    { kind: 'conv', filters: 128, size: 3, stride: 2 },
    { kind: 'flatten' },
    { kind: 'conv', filters: 128, size: 1, stride: 1 },
  ],
  steps: 74_000,
  scenesPerStep: 0.75,
  examples,
  vary,
};
