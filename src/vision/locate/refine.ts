import {
  distance,
  fitProjection,
  leastSquares,
  median,
  offset,
  squareSize,
  type Match,
  type Projection,
} from '../geometry.ts';
import { toneAt, type Level } from './pyramid.ts';

/** The board is straightened to this many samples a square. */
export const DETAIL = 14;
const SIDE = 8 * DETAIL;
const QUADRANT = 3;
const SEARCH = 3;
/** Two grey levels between light and dark, summed over a corner's quadrants. */
const FAINTEST = 2 * 2 * QUADRANT ** 2;
export const INNER_CORNERS = Array.from({ length: 49 }, (_, i) => ({ u: (i % 7) + 1, v: Math.floor(i / 7) + 1 }));

/** Kept between calls. */
const straight = new Float32Array(SIDE * SIDE);
const blocks = new Float32Array(SIDE * SIDE);
const BELOW = QUADRANT * SIDE;

/** Straightens the board, and leaves in `blocks` the sum of the quadrant that starts at each sample. */
function sumQuadrants(level: Level, project: Projection): void {
  const corners = Array.from({ length: 81 }, (_, i) => project(i % 9, Math.floor(i / 9)));
  for (let row = 0, at = 0; row < SIDE; row++) {
    const down = ((row % DETAIL) + 0.5) / DETAIL;
    for (let corner = Math.floor(row / DETAIL) * 9, end = corner + 8; corner < end; corner++) {
      const x = corners[corner][0] * (1 - down) + corners[corner + 9][0] * down;
      const y = corners[corner][1] * (1 - down) + corners[corner + 9][1] * down;
      const stepX = (corners[corner + 1][0] * (1 - down) + corners[corner + 10][0] * down - x) / DETAIL;
      const stepY = (corners[corner + 1][1] * (1 - down) + corners[corner + 10][1] * down - y) / DETAIL;
      for (let i = 0.5; i < DETAIL; i++) straight[at++] = toneAt(level, x + stepX * i, y + stepY * i) || 0;
    }
  }
  for (let at = 0; at < straight.length - 2; at++) straight[at] += straight[at + 1] + straight[at + 2];
  for (let at = 0; at < straight.length - 2 * SIDE; at++)
    blocks[at] = straight[at] + straight[at + SIDE] + straight[at + 2 * SIDE];
}

function diagonals(at: number): number {
  return blocks[at] + blocks[at - QUADRANT - BELOW] - blocks[at - QUADRANT] - blocks[at - BELOW];
}

function imbalance(at: number): number {
  return Math.abs(blocks[at] - blocks[at - QUADRANT - BELOW]) + Math.abs(blocks[at - QUADRANT] - blocks[at - BELOW]);
}

/** The response falls off in straight lines, so its peak is a cone's and not a parabola's. */
function peakOffset(at: number, step: number, sign: number): number {
  const before = diagonals(at - step) * sign;
  const after = diagonals(at + step) * sign;
  const fall = Math.max(1e-3, diagonals(at) * sign - Math.min(before, after));
  return Math.max(-1, Math.min(1, (after - before) / (2 * fall)));
}

/** The inner corners that show clearly, each located to a fraction of a sample. */
function locateCorners(level: Level, project: Projection): Match[] {
  sumQuadrants(level, project);
  const typical = median(INNER_CORNERS.map(({ u, v }) => diagonals((v * SIDE + u) * DETAIL) * ((u + v) & 1 ? -1 : 1)));
  const matches: Match[] = [];
  for (const { u, v } of INNER_CORNERS) {
    const sign = ((u + v) & 1 ? -1 : 1) * Math.sign(typical);
    let at = 0;
    let best = 0.35 * Math.abs(typical);
    for (let row = v * DETAIL - SEARCH; row <= v * DETAIL + SEARCH; row++) {
      for (let place = row * SIDE + u * DETAIL - SEARCH, last = place + 2 * SEARCH; place <= last; place++) {
        const score = diagonals(place) * sign - imbalance(place) * 0.5;
        if (score <= best) continue;
        best = score;
        at = place;
      }
    }
    if (at === 0 || Math.abs(typical) < FAINTEST || imbalance(at) > 0.6 * Math.abs(diagonals(at))) continue;
    const point = project(
      ((at % SIDE) + peakOffset(at, 1, sign)) / DETAIL,
      (Math.floor(at / SIDE) + peakOffset(at, SIDE, sign)) / DETAIL,
    );
    matches.push({ u, v, x: point[0], y: point[1] });
  }
  return matches;
}

function fitUpright(matches: Match[]): Projection {
  const [left, width] = leastSquares(matches.map(({ u, x }) => [1, u, x]));
  const [top, height] = leastSquares(matches.map(({ v, y }) => [1, v, y]));
  return (u, v) => [left + u * width, top + v * height];
}

/** A homography with a smooth correction, for a page that curves or a lens that bulges. */
function fitCurved(matches: Match[]): Projection {
  const flat = fitProjection(matches);
  const terms = (u: number, v: number): number[] => {
    // The curve is not continued far past the board, where nothing holds it.
    const s = Math.max(-1, Math.min(1, u / 4 - 1));
    const t = Math.max(-1, Math.min(1, v / 4 - 1));
    return [1, s, t, s * s, s * t, t * t, s * s * s, s * s * t, s * t * t, t * t * t];
  };
  const [bendX, bendY] = (['x', 'y'] as const).map((axis, i) =>
    leastSquares(
      matches.map((match) => [...terms(match.u, match.v), match[axis] - flat(match.u, match.v)[i]]),
      0.08,
    ),
  );
  return (u, v) => {
    const point = flat(u, v);
    const values = terms(u, v);
    for (let i = 0; i < values.length; i++) {
      point[0] += values[i] * bendX[i];
      point[1] += values[i] * bendY[i];
    }
    return point;
  };
}

export interface Fit {
  project: Projection;
  /** Whether the grid is exactly square to the picture, as in a screenshot. */
  upright: boolean;
  /** How many of the 49 inner corners lie where the grid says. */
  corners: number;
}

function errorsOf(matches: Match[], project: Projection): number[] {
  const size = squareSize(project);
  return matches.map(({ u, v, x, y }) => distance(project(u, v), [x, y]) / size);
}

function fitRobustly(matches: Match[], fit: (matches: Match[]) => Projection): { project: Projection; error: number } {
  const first = errorsOf(matches, fit(matches));
  const limit = Math.max(0.015, 2.5 * median(first));
  const project = fit(matches.filter((_, i) => first[i] <= limit));
  const errors = errorsOf(matches, project);
  return { project, error: errors.reduce((sum, error) => sum + Math.min(error, 0.12), 0) / errors.length };
}

/** Fits the grid to the corners themselves, with the simplest geometry that explains them. */
export function refine(level: Level, rough: Projection, rounds = 3): Fit {
  const matches = locateCorners(level, rough);
  if (matches.length < 10) return { project: rough, upright: false, corners: matches.length };
  const square = fitRobustly(matches, fitUpright);
  const flat = square.error < 0.008 ? square : fitRobustly(matches, fitProjection);
  const upright = square.error < Math.min(0.03, flat.error * 1.15 + 0.004);
  const curved = upright || flat.error < 0.018 || matches.length < 20 ? flat : fitRobustly(matches, fitCurved);
  const { project } = upright ? square : curved.error < 0.72 * flat.error ? curved : flat;
  // A grid that moved this far was too rough to find the corners at its far ends.
  const moved = offset(project, rough) > 0.1;
  if (moved && rounds > 1) return refine(level, project, rounds - 1);
  return { project, upright, corners: errorsOf(matches, project).filter((error) => error < 0.09).length };
}
