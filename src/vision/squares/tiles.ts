import type { Raster } from '../../image/raster.ts';
import { PIECES, type Board } from '../../position/board.ts';
import { quadOf, type Projection } from '../geometry.ts';
import { INPUT_SHAPES } from '../networks.ts';
import { cutPatch, luminance } from '../patch.ts';

/** `other` is anything that is no square of a diagram; `turned-N` is any piece lying N quarters clockwise. */
export const SQUARE_CLASSES = ['empty', ...PIECES, 'other', 'turned-1', 'turned-2', 'turned-3'] as const;
export const EMPTY = 0;
export const OTHER: number = SQUARE_CLASSES.indexOf('other');

export function boardOf(classes: number[]): Board {
  return classes.map((kind) => (kind === EMPTY ? null : PIECES[kind - 1]));
}

export const TILE_SIZE: number = INPUT_SHAPES.squares.width;
export const TILE_LENGTH: number = TILE_SIZE * TILE_SIZE * 3;

/** The 64 squares as RGB tiles, row by row from the top left. */
export function cutTiles(raster: Raster, project: Projection): Uint8Array {
  const tiles = new Uint8Array(64 * TILE_LENGTH);
  for (let square = 0; square < 64; square++) {
    const u = square & 7;
    const v = square >> 3;
    cutPatch(raster, quadOf(project, u, v, u + 1, v + 1), TILE_SIZE, TILE_SIZE, tiles.subarray(square * TILE_LENGTH));
  }
  return tiles;
}

/** The network's input for each byte value. */
export type Levels = Float32Array;

export function levelsBetween(darkest: number, lightest: number): Levels {
  const middle = (darkest + lightest) / 2;
  const reach = Math.max(lightest - darkest, 48) / 2;
  const levels = new Float32Array(256);
  for (let value = 0; value < 256; value++) levels[value] = Math.max(-1.25, Math.min(1.25, (value - middle) / reach));
  return levels;
}

/** Stretches the board's darkest and lightest tones to -1 and 1, so that dimmed and faded boards look ordinary. */
export function measureLevels(tiles: Uint8Array): Levels {
  const histogram = new Uint32Array(256);
  const stride = 15;
  for (let i = 0; i < tiles.length - 2; i += stride) histogram[luminance(tiles[i], tiles[i + 1], tiles[i + 2])]++;
  const outliers = (tiles.length / stride) * 0.002;
  let darkest = 0;
  let lightest = 255;
  for (let seen = histogram[0]; seen < outliers; seen += histogram[darkest]) darkest++;
  for (let seen = histogram[255]; seen < outliers; seen += histogram[lightest]) lightest--;
  return levelsBetween(darkest, lightest);
}

export function applyLevels(
  pixels: Uint8Array,
  levels: Levels,
  inputs: Float32Array = new Float32Array(pixels.length),
): Float32Array {
  for (let i = 0; i < pixels.length; i++) inputs[i] = levels[pixels[i]];
  return inputs;
}

/** Whether a tile is one flat colour inside its edge, as about half of a screenshot's are. */
export function isBlank(tile: Uint8Array, levels: Levels): boolean {
  const centre = (TILE_LENGTH + TILE_SIZE * 3) / 2;
  for (let y = 4; y < TILE_SIZE - 4; y++) {
    for (let at = (y * TILE_SIZE + 4) * 3, end = at + (TILE_SIZE - 8) * 3; at < end; at += 3) {
      const change =
        Math.abs(levels[tile[at + 1]] - levels[tile[centre + 1]]) +
        Math.abs(levels[tile[at + 2]] - levels[tile[centre + 2]]);
      if (change > 0.16) return false;
    }
  }
  return true;
}

/** Whether two tiles differ by so little, beside what they show, that one reading serves both. */
export function areTwins(a: Uint8Array, b: Uint8Array): boolean {
  const background = a[(3 * TILE_SIZE + TILE_SIZE / 4) * 3 + 1];
  let difference = 0;
  let content = 0;
  for (let at = (2 * TILE_SIZE + 1) * 3 + 1; at < TILE_LENGTH - 2 * TILE_SIZE * 3; at += 9) {
    difference += Math.abs(a[at] - b[at]);
    content += Math.abs(a[at] - background);
    if (difference > 1500) return false;
  }
  return difference < 0.1 * content;
}
