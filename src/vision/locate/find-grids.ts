import type { Raster } from '../../image/raster.ts';
import { offset, outlineOf, projectionOnto, quadOf, squareSize, turned, type Projection } from '../geometry.ts';
import { findCrossings } from './crossings.ts';
import { findExtent, type Extent } from './extent.ts';
import { findFrames } from './frames.ts';
import { findLattices, type Lattice } from './lattice.ts';
import { buildPyramid, levelFor, type Level } from './pyramid.ts';
import { DETAIL, INNER_CORNERS, refine, type Fit } from './refine.ts';
import { SearchArea } from './search-area.ts';

/** A place where a board may be. Whether it holds chess pieces is for the network to say. */
export interface Grid extends Fit {
  /** How well its squares alternate, up to 1. */
  chequer: number;
  /** Whether the chequer leaves no doubt that there is a board exactly here. */
  plain: boolean;
}

/** Bounds the work on a picture that is nothing but chequers. */
const MOST_LATTICES = 300;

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
  if (!rough.continues && rough.chequer > 0.85 && rough.placings.length === 1 && fit.corners >= 30)
    return [{ ...fit, chequer: rough.chequer, plain: true }];

  const { placings, chequer, continues } = extentOf(levels, { matches: INNER_CORNERS, project: fit.project });
  if (continues || !(chequer > 0.5)) return [];
  return placings.map((placing, rank) => {
    const placed = offset(placing, fit.project) < 0.01 ? fit : fitTo(levels, placing);
    return {
      ...placed,
      chequer: chequer - rank / 100,
      plain: placings.length === 1 && chequer > 0.75 && placed.corners >= 28,
    };
  });
}

/** For when the chequer is too faint to follow, but an outline says where the board must be. */
function guessAt(levels: Level[], project: Projection): Grid {
  const fit = fitTo(levels, project);
  return { ...(fit.corners >= 20 ? fit : { ...fit, project, upright: false }), chequer: 0, plain: false };
}

function insideFrames(levels: Level[]): Projection[] {
  const level = levels.findLast(({ data }) => data.length < 130_000);
  const frames = level ? findFrames(level) : [];
  return frames.map((frame) => projectionOnto(quadOf(projectionOnto(frame), 0.04, 0.04, 7.96, 7.96)));
}

/** A square picture with any trace of a chequer may be a tight crop. */
function guessWhole({ width, height }: Raster, levels: Level[]): Grid[] {
  if (Math.abs(Math.log(width / height)) > 0.07) return [];
  return [guessAt(levels, (u, v) => [(u * width) / 8, (v * height) / 8])].filter(({ corners }) => corners >= 8);
}

/** Finds boards from the corners where their squares meet. The most convincing come first; the others may overlap. */
export function findGrids(raster: Raster): Grid[] {
  const levels = buildPyramid(raster);
  if (levels.length === 0) return [];
  const grids: Grid[] = [];
  const area = new SearchArea(raster.width, raster.height);
  let lattices = 0;
  for (const level of levels) {
    for (const lattice of findLattices(level, findCrossings(level, area), area)) {
      if (++lattices > MOST_LATTICES) break;
      const extent = extentOf(levels, lattice);
      // Chance alignments of text are either small or barely alternate.
      const least = lattice.matches.length < 16 ? 0.66 : 0.5;
      if (!(extent.chequer > least) || area.isTaken(extent.placings[0](4, 4))) continue;
      if (extent.continues && extent.chequer > 0.93) {
        // No part of a larger pattern may pass for a board on a finer level.
        area.take(quadOf(extent.placings[0], -1, -1, 9, 9));
        continue;
      }
      if (grids.some((grid) => grid.corners >= 28 && offset(grid.project, extent.placings[0]) < 0.25)) continue;
      const found = gridsFrom(levels, extent);
      grids.push(...found);
      if (found[0]?.plain) area.take(outlineOf(found[0].project));
    }
  }
  // On a page of several diagrams, one may have faded more than the rest.
  const nothingFound = !grids.some(({ chequer, plain }) => plain || chequer > 0.8);
  if (nothingFound || grids.filter(({ plain }) => plain).length > 1) {
    const frames = insideFrames(levels).filter((frame) => !area.isTaken(frame(4, 4)));
    grids.push(...frames.map((frame) => guessAt(levels, frame)), ...(nothingFound ? guessWhole(raster, levels) : []));
  }
  const merit = (grid: Grid): number => Number(grid.plain) + grid.chequer + grid.corners / 200;
  return grids.sort((a, b) => merit(b) - merit(a));
}
