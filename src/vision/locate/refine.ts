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

/** A summed-area table of the straightened board. */
function straighten(level: Level, project: Projection): Float32Array {
  const table = new Float32Array((SIDE + 1) * (SIDE + 1));
  for (let row = 0; row < SIDE; row++) {
    let sum = 0;
    let at = (row + 1) * (SIDE + 1) + 1;
    let from = project(0, (row + 0.5) / DETAIL);
    for (let u = 1; u <= 8; u++) {
      const to = project(u, (row + 0.5) / DETAIL);
      for (let i = 0.5; i < DETAIL; i++, at++) {
        sum +=
          toneAt(level, from[0] + ((to[0] - from[0]) * i) / DETAIL, from[1] + ((to[1] - from[1]) * i) / DETAIL) || 0;
        table[at] = table[at - SIDE - 1] + sum;
      }
      from = to;
    }
  }
  return table;
}

/** The inner corners that show clearly, each located to a fraction of a sample. */
function locateCorners(level: Level, project: Projection): Match[] {
  const table = straighten(level, project);
  const stride = SIDE + 1;
  const [right, below] = [QUADRANT, QUADRANT * stride];
  const block = (at: number): number => table[at] - table[at + right] - table[at + below] + table[at + right + below];
  const diagonals = (at: number): number =>
    block(at) + block(at - right - below) - block(at - right) - block(at - below);
  const imbalance = (at: number): number =>
    Math.abs(block(at) - block(at - right - below)) + Math.abs(block(at - right) - block(at - below));
  const corners = Array.from({ length: 49 }, (_, i) => ({ u: (i % 7) + 1, v: Math.floor(i / 7) + 1 }));
  const typical = median(corners.map(({ u, v }) => diagonals((v * stride + u) * DETAIL) * ((u + v) & 1 ? -1 : 1)));

  return corners.flatMap(({ u, v }): Match[] => {
    const sign = ((u + v) & 1 ? -1 : 1) / typical;
    let [at, best, foundX, foundY] = [0, -Infinity, 0, 0];
    for (let dy = -SEARCH; dy <= SEARCH; dy++) {
      for (let dx = -SEARCH; dx <= SEARCH; dx++) {
        const candidate = (v * DETAIL + dy) * stride + u * DETAIL + dx;
        const score = diagonals(candidate) * sign - (imbalance(candidate) * 0.5) / Math.abs(typical);
        if (score > best) [at, best, foundX, foundY] = [candidate, score, dx, dy];
      }
    }
    if (!(best > 0.35) || imbalance(at) > 0.6 * Math.abs(diagonals(at))) return [];
    // The response falls off in straight lines, so the peak is a cone's and not a parabola's.
    const peak = (step: number): number => {
      const [before, here, after] = [at - step, at, at + step].map((place) => diagonals(place) * sign);
      return Math.max(-1, Math.min(1, (after - before) / (2 * Math.max(1e-3, here - Math.min(before, after)))));
    };
    const [x, y] = project(u + (foundX + peak(1)) / DETAIL, v + (foundY + peak(stride)) / DETAIL);
    return [{ u, v, x, y }];
  });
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
    terms(u, v).forEach((term, i) => {
      point[0] += term * bendX[i];
      point[1] += term * bendY[i];
    });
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
  const flat = fitRobustly(matches, fitProjection);
  const square = fitRobustly(matches, fitUpright);
  const upright = square.error < Math.min(0.03, flat.error * 1.15 + 0.004);
  const curved = upright || flat.error < 0.018 || matches.length < 20 ? flat : fitRobustly(matches, fitCurved);
  const { project } = upright ? square : curved.error < 0.72 * flat.error ? curved : flat;
  // A grid that moved this far was too rough to find the corners at its far ends.
  const moved = offset(project, rough) > 0.1;
  if (moved && rounds > 1) return refine(level, project, rounds - 1);
  return { project, upright, corners: errorsOf(matches, project).filter((error) => error < 0.09).length };
}
