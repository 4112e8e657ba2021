import type { Raster } from '../../image/raster.ts';
import {
  contains,
  outlineOf,
  projectionOnto,
  quadOf,
  squareSize,
  turned,
  type Projection,
  type Quad,
} from '../geometry.ts';
import { findCrossings } from './crossings.ts';
import { findExtent, type Extent } from './extent.ts';
import { findFrames } from './frames.ts';
import { findLattices, type Lattice } from './lattice.ts';
import { buildPyramid, levelFor, type Level } from './pyramid.ts';
import { DETAIL, refine, type Fit } from './refine.ts';

/** A place where a board may be. Whether it holds chess pieces is for the network to say. */
export interface Grid extends Fit {
  /** How well its squares alternate, up to 1. */
  chequer: number;
  /** Whether the chequer leaves no doubt that there is a board exactly here. */
  plain: boolean;
}

/** Bounds the work on a picture that is nothing but chequers. */
const MOST_LATTICES = 300;
const INNER_CORNERS = Array.from({ length: 49 }, (_, i) => ({ u: (i % 7) + 1, v: Math.floor(i / 7) + 1, x: 0, y: 0 }));

/** Of the four ways to number a grid, the one whose rows run most nearly left to right. */
function straightest(project: Projection): Projection {
  const [[leftX, leftY], [rightX, rightY]] = [project(0, 4), project(8, 4)];
  return turned(project, -Math.round(Math.atan2(rightY - leftY, rightX - leftX) / (Math.PI / 2)) & 3);
}

function fitTo(levels: Level[], rough: Projection): Fit {
  return refine(levelFor(levels, squareSize(rough), DETAIL * 0.75), straightest(rough));
}

function extentOf(levels: Level[], lattice: Lattice): Extent {
  return findExtent(levelFor(levels, squareSize(lattice.project), 10), lattice);
}

/** Unless the rough fit is convincing, looks at the extent again from the exact one, which drifts less at the edges. */
function gridsFrom(levels: Level[], rough: Extent): Grid[] {
  const fit = fitTo(levels, rough.placings[0]);
  if (fit.corners < 12) return [];
  if (!rough.continues && rough.chequer > 0.9 && rough.placings.length === 1 && fit.corners >= 35)
    return [{ ...fit, chequer: rough.chequer, plain: true }];

  const { placings, chequer, continues } = extentOf(levels, { matches: INNER_CORNERS, project: fit.project });
  if (continues || !(chequer > 0.4)) return [];
  return placings.map((placing, rank) => {
    const placed = fitTo(levels, placing);
    return {
      ...placed,
      chequer: chequer - rank / 100,
      plain: placings.length === 1 && chequer > 0.75 && placed.corners >= 28,
    };
  });
}

/** Guesses for when the chequer is too faint to follow: a frame's inside, or the whole of a square picture. */
function guessGrids({ width, height }: Raster, levels: Level[]): Grid[] {
  const level = levels.findLast(({ data }) => data.length < 130_000);
  const outlines = (level ? findFrames(level) : []).map((frame) =>
    quadOf(projectionOnto(frame), 0.04, 0.04, 7.96, 7.96),
  );
  if (Math.abs(Math.log(width / height)) < 0.07) outlines.push(quadOf((u, v) => [u * width, v * height], 0, 0, 1, 1));
  return outlines.map((outline) => {
    const project = projectionOnto(outline);
    const fit = fitTo(levels, project);
    return { ...(fit.corners >= 20 ? fit : { project, upright: false, corners: 0 }), chequer: 0, plain: false };
  });
}

/** Finds boards from the corners where their squares meet. The most convincing come first; the others may overlap. */
export function findGrids(raster: Raster): Grid[] {
  const levels = buildPyramid(raster);
  if (levels.length === 0) return [];
  const grids: Grid[] = [];
  const taken: Quad[] = [];
  const isTaken = (x: number, y: number): boolean => taken.some((quad) => contains(quad, x, y));
  let lattices = 0;
  for (const level of levels) {
    for (const lattice of findLattices(level, findCrossings(level, taken), ({ x, y }) => isTaken(x, y))) {
      if (++lattices > MOST_LATTICES) break;
      const extent = extentOf(levels, lattice);
      if (!(extent.chequer > 0.38) || isTaken(...extent.placings[0](4, 4))) continue;
      if (extent.continues && extent.chequer > 0.93) {
        // No part of a larger pattern may pass for a board on a finer level.
        taken.push(quadOf(extent.placings[0], -1, -1, 9, 9));
        continue;
      }
      const found = gridsFrom(levels, extent);
      grids.push(...found);
      if (found[0]?.chequer > 0.75 && found[0].corners >= 28) taken.push(outlineOf(found[0].project));
    }
  }
  if (taken.length === 0) grids.push(...guessGrids(raster, levels));
  const merit = (grid: Grid): number => Number(grid.plain) + grid.chequer + grid.corners / 200;
  return grids.sort((a, b) => merit(b) - merit(a));
}
