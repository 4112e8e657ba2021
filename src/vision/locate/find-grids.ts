import type { Raster } from '../../image/raster.ts';
import { contains, outlineOf, quadOf, squareSize, turned, type Projection, type Quad } from '../geometry.ts';
import { findCrossings } from './crossings.ts';
import { findExtent, type Extent } from './extent.ts';
import { findLattices } from './lattice.ts';
import { buildPyramid, levelFor, type Level } from './pyramid.ts';
import { DETAIL, refine, type Fit } from './refine.ts';

/** An 8×8 chequer in the picture, whatever stands on it. */
export interface Grid extends Fit {
  /** Whether another placing, a whole square away, fits nearly as well. */
  ambiguous: boolean;
}

/** Bounds the work on a picture that is nothing but chequers. */
const MOST_ATTEMPTS = 400;

/** Of the four ways to number a grid, the one whose rows run most nearly left to right. */
function straightest(project: Projection): Projection {
  const [[leftX, leftY], [rightX, rightY]] = [project(0, 4), project(8, 4)];
  return turned(project, -Math.round(Math.atan2(rightY - leftY, rightX - leftX) / (Math.PI / 2)) & 3);
}

function isChessSized({ chequer, weakestLine, continues }: Extent): boolean {
  return chequer > 0.55 && weakestLine > 0.1 && !continues;
}

/** Looks at the extent again from the exact fit: the rough one drifts towards the edges. */
function confirm(levels: Level[], rough: Extent): Grid | null {
  const size = squareSize(rough.project);
  const level = levelFor(levels, size, DETAIL * 0.75);
  const fit = refine(level, straightest(rough.project));
  if (fit.corners < 10) return null;
  if (isChessSized(rough) && rough.chequer > 0.9 && rough.lead > 6) return { ...fit, ambiguous: false };

  const inner = Array.from({ length: 49 }, (_, i) => ({ u: (i % 7) + 1, v: Math.floor(i / 7) + 1, x: 0, y: 0 }));
  const extent = findExtent(levelFor(levels, size, 8), { matches: inner, project: fit.project });
  if (!isChessSized(extent)) return null;
  const moved = String(extent.project(0, 0)) !== String(fit.project(0, 0));
  return { ...(moved ? refine(level, extent.project) : fit), ambiguous: extent.lead < 2 };
}

/** Finds boards from the corners where their squares meet, large ones first. */
export function findGrids(raster: Raster): Grid[] {
  const levels = buildPyramid(raster);
  const grids: Grid[] = [];
  const taken: Quad[] = [];
  const isTaken = (x: number, y: number): boolean => taken.some((quad) => contains(quad, x, y));
  let attempts = 0;
  for (const level of levels) {
    for (const lattice of findLattices(level, findCrossings(level, taken), ({ x, y }) => isTaken(x, y))) {
      if (++attempts > MOST_ATTEMPTS) return grids;
      const extent = findExtent(levelFor(levels, squareSize(lattice.project), 8), lattice);
      if (!(extent.chequer > 0.45) || isTaken(...extent.project(4, 4))) continue;
      if (extent.continues) {
        // No part of a larger pattern may pass for a board on a finer level.
        taken.push(quadOf(extent.project, -1, -1, 9, 9));
        continue;
      }
      const grid = confirm(levels, extent);
      if (!grid) continue;
      grids.push(grid);
      taken.push(outlineOf(grid.project));
    }
  }
  return grids;
}
