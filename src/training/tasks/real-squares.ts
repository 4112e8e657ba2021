import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import type { Raster } from '../../image/raster.ts';
import { PIECES } from '../../position/board.ts';
import type { Quad } from '../../vision/geometry.ts';
import { cutPatch } from '../../vision/patch.ts';
import { applyLevels, levelsBetween, TILE_SIZE } from '../../vision/squares/tiles.ts';
import { pieceFileName } from '../generate/art.ts';
import type { Random } from '../generate/random.ts';
import { toRaster } from '../generate/wear.ts';
import type { Example } from './task.ts';

/** The squares of one class from one source, stacked. */
interface Column {
  raster: Raster;
  label: number;
  weight: number;
}

const HELD_OUT = 0.06;
let columns: Promise<Column[]> | undefined;

function loadColumns(folder: string): Promise<Column[]> {
  const files = ['empty.png', ...PIECES.map(pieceFileName)];
  const loading = readdirSync(join(folder, 'squares')).flatMap((source) =>
    files.map(async (file, label) => {
      const raster = await toRaster(sharp(join(folder, 'squares', source, file)).toColourspace('srgb'));
      return { raster, label, weight: Math.sqrt(raster.height / raster.width) };
    }),
  );
  return Promise.all(loading);
}

export async function realSquare(folder: string, random: Random, validation: boolean): Promise<Example> {
  const { raster, label } = random.weighted(await (columns ??= loadColumns(folder)));
  const size = raster.width;
  const part = validation ? random.between(1 - HELD_OUT, 1) : random.between(0, 1 - HELD_OUT - 0.015);
  const start = Math.floor((part * raster.height) / size) * size * size * 3;
  const square = { data: raster.data.subarray(start, start + size * size * 3), width: size, height: size };
  const corners = [[0, 0], [1, 0], [1, 1], [0, 1]]; // prettier-ignore
  const quad = corners.map((corner) => corner.map((at) => (at + random.around(0.09)) * size)) as Quad;
  const tile = cutPatch(square, quad, TILE_SIZE, TILE_SIZE);
  // The rest of its board is unknown, so the board's darkest and lightest tones are made up.
  const darkest = Math.min(Math.min(...tile), random.between(0, 80));
  const lightest = Math.max(Math.max(...tile), random.between(130, 230));
  return { input: applyLevels(tile, levelsBetween(darkest, lightest)), label };
}
