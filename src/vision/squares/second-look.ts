import type { Raster } from '../../image/raster.ts';
import { quadOf, type Projection } from '../geometry.ts';
import { classify, softmax, sum, type Network } from '../networks.ts';
import { cutPatch } from '../patch.ts';
import { applyLevels, TILE_LENGTH, TILE_SIZE, type Levels } from './tiles.ts';

/** The centre's offset and half the width and height, in squares. A negative width mirrors the tile. */
const VIEWS = [
  [0, 0, -0.5, 0.5],
  [0, 0, 0.45, 0.45],
  [0.03, -0.04, 0.5, 0.5],
  [-0.03, 0.04, -0.47, 0.47],
  [0, 0, 0.54, 0.54],
];

/** Reads squares again, zoomed, shifted and mirrored, and pools the answers. `inverted` ones are turned over first. */
export async function lookAgain(
  raster: Raster,
  project: Projection,
  levels: Levels,
  squares: { square: number; inverted: boolean }[],
  network: Network,
): Promise<number[][]> {
  const tiles = new Uint8Array(squares.length * VIEWS.length * TILE_LENGTH);
  squares.forEach(({ square, inverted }, index) => {
    VIEWS.forEach(([du, dv, width, height], view) => {
      const [u, v, sign] = [(square & 7) + 0.5 + du, (square >> 3) + 0.5 + dv, inverted ? -1 : 1];
      const quad = quadOf(project, u - width * sign, v - height * sign, u + width * sign, v + height * sign);
      cutPatch(raster, quad, TILE_SIZE, TILE_SIZE, tiles.subarray((index * VIEWS.length + view) * TILE_LENGTH));
    });
  });
  const rows = await classify(network, applyLevels(tiles, levels), squares.length * VIEWS.length);
  return squares.map((_, index) => {
    const views = rows.slice(index * VIEWS.length, (index + 1) * VIEWS.length);
    return softmax(views[0].map((_chance, kind) => sum(views.map((view) => Math.log(view[kind]))) / VIEWS.length));
  });
}
