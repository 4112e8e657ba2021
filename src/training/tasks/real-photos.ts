// The outlined photos have no piece labels, so the shipped model supplies them wherever it is sure.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import type { Raster } from '../../image/raster.ts';
import { loadEngine } from '../../inference/engine.ts';
import { offset, projectionOnto, type Quad } from '../../vision/geometry.ts';
import { findGrids } from '../../vision/locate/find-grids.ts';
import { oddness } from '../../vision/squares/plausibility.ts';
import { readSquares, type Squares } from '../../vision/squares/read-squares.ts';
import { applyLevels, cutTiles, measureLevels, SQUARE_CLASSES, TILE_LENGTH } from '../../vision/squares/tiles.ts';
import type { Random } from '../generate/random.ts';
import { misplace } from '../generate/scene.ts';
import { toRaster } from '../generate/wear.ts';
import type { Example } from './task.ts';

interface Photo extends Squares {
  raster: Raster;
  labels: number[];
}

/** Every fifth photo is never trained on. */
const HELD_OUT_EVERY = 5;
const MOST_UNCERTAIN = 5;
let photos: Promise<Photo[]> | undefined;

async function labelPhotos(folder: string): Promise<Photo[]> {
  const engine = await loadEngine({ engine: 'onnx' });
  const lines = readFileSync(join(folder, 'corners.jsonl'), 'utf8').trim().split('\n');
  const labelled: Photo[] = [];
  for (const line of lines.filter((_, index) => index % HELD_OUT_EVERY !== 0)) {
    const { file, corners } = JSON.parse(line) as { file: string; corners: Quad };
    const raster = await toRaster(sharp(join(folder, file)).toColourspace('srgb'));
    const grid = findGrids(raster).find(({ project }) => offset(project, projectionOnto(corners)) < 0.5);
    const squares = grid && (await readSquares(raster, grid, engine.networks));
    if (!squares || squares.uncertain.length > MOST_UNCERTAIN) continue;
    const labels = squares.board.map((piece) => SQUARE_CLASSES.indexOf(piece ?? 'empty'));
    if (oddness(labels) === 0) labelled.push({ ...squares, raster, labels });
  }
  await engine.close();
  return labelled;
}

/** The pieces of one photo, and some of its empty squares. */
export async function realPhotoSquares(folder: string, random: Random): Promise<Example[]> {
  const { raster, project, labels, uncertain, board } = random.pick(
    await (photos ??= labelPhotos(join(folder, 'photos'))),
  );
  const tiles = cutTiles(raster, misplace(project, random, 0.1));
  const inputs = applyLevels(tiles, measureLevels(tiles));
  return labels.flatMap((label, square) => {
    const wanted = board[square] ? !uncertain.includes(square) : random.chance(0.35);
    return wanted ? [{ input: inputs.subarray(square * TILE_LENGTH, (square + 1) * TILE_LENGTH), label }] : [];
  });
}
