import { median, medianInPlace, quadOf, type Point, type Projection } from '../geometry.ts';
import { INNER_CORNERS } from './refine.ts';
import type { Lattice } from './lattice.ts';
import { toneAt, type Level } from './pyramid.ts';

/** Where in a lattice the 8×8 board lies. */
export interface Extent {
  /** The likeliest placing, then any that fit nearly as well, each a whole number of squares away. */
  placings: Projection[];
  /** How well the squares alternate, up to 1. */
  chequer: number;
  /** Whether the pattern goes on past an edge, as on a draughts board or a transparency chequer. */
  continues: boolean;
}

/** Points near a square's edge, where pieces seldom reach. */
const RIM = [0.09, 0.3, 0.7, 0.91].flatMap((u, i, steps) =>
  steps.filter((_, j) => i % 3 === 0 || j % 3 === 0).map((v) => [u, v]),
);
/** A square that is outside the picture speaks neither for nor against a placing. */
const UNSEEN = 0.25;
/** In lines' worth of agreement. A crowded back rank can hide nearly all of its own. */
const CLOSE = 0.7;
const NEAR = 0.11;

/** The side of the block of squares that is searched. */
const SIZE = 16;
const samples: number[] = [];

/** NaN for a square outside the picture. */
function squareTone(level: Level, project: Projection, u: number, v: number): number {
  const centre = project(u + 0.5, v + 0.5);
  const across = project(u + 1, v + 0.5);
  const down = project(u + 0.5, v + 1);
  let seen = 0;
  for (const point of RIM) {
    const du = point[0] * 2 - 1;
    const dv = point[1] * 2 - 1;
    const x = centre[0] + (across[0] - centre[0]) * du + (down[0] - centre[0]) * dv;
    const y = centre[1] + (across[1] - centre[1]) * du + (down[1] - centre[1]) * dv;
    const tone = toneAt(level, x, y);
    if (!Number.isNaN(tone)) samples[seen++] = tone;
  }
  // A little above the median, because stray ink only darkens.
  return seen < 4 ? NaN : (medianInPlace(samples, seen) + samples[(seen >> 1) + 1]) / 2;
}

/** How much lighter the even square of a pair is than the odd one. */
function stepAt(tones: Float32Array, at: number, next: number): number {
  return (tones[at] - tones[at + next]) * ((at + (at >> 4)) & 1 ? -1 : 1);
}

/** For the line of eight squares that starts at each square: from -1 to 1, whether they alternate as a chequer should. */
function scoreLines(tones: Float32Array, next: number, typical: number): Float32Array {
  const lines = new Float32Array(tones.length);
  for (let at = 0; at < tones.length - next; at++) {
    const agreement = stepAt(tones, at, next) / (typical * 0.6);
    lines[at] = (Number.isNaN(agreement) ? UNSEEN : Math.max(-1, Math.min(1, agreement))) / 7;
  }
  for (let at = 0; at < tones.length - 7 * next; at++) for (let i = 1; i < 7; i++) lines[at] += lines[at + i * next];
  return lines;
}

export function findExtent(level: Level, { matches, project }: Lattice): Extent {
  const centreU = Math.round(median(matches.map(({ u }) => u)));
  const centreV = Math.round(median(matches.map(({ v }) => v)));
  const [left, top] = [centreU - SIZE / 2, centreV - SIZE / 2];
  const tones = new Float32Array(SIZE * SIZE);
  for (let at = 0; at < tones.length; at++) tones[at] = squareTone(level, project, left + (at % SIZE), top + (at >> 4));
  const cells = matches
    .filter(({ u, v }) => Math.abs(u - centreU) < 7 && Math.abs(v - centreV) < 7)
    .map(({ u, v }) => (v - top - 1) * SIZE + u - left - 1);
  const typical = median(cells.map((at) => (stepAt(tones, at, 1) + stepAt(tones, at, SIZE)) / 2 || 0));
  if (Math.abs(typical) < 2) return { placings: [], chequer: 0, continues: false };
  const [across, down] = [scoreLines(tones, 1, typical), scoreLines(tones, SIZE, typical)];
  const scored: { corner: number; score: number }[] = [];
  for (let row = 1; row < 8; row++) {
    for (let corner = row * SIZE + 1; corner < row * SIZE + 8; corner++) {
      let score = 0;
      for (let i = 0; i < 8; i++) score += across[corner + i * SIZE] + down[corner + i];
      scored.push({ corner, score });
    }
  }
  const best = scored.sort((a, b) => b.score - a.score)[0].score;

  // A board set close beside this one also alternates, but the gap between them breaks the crossings.
  const isCrossing = (u: number, v: number): boolean => {
    const [a, b, c, d] = quadOf(project, u - NEAR, v - NEAR, u + NEAR, v + NEAR).map(([x, y]) => toneAt(level, x, y));
    return Math.max(Math.min(a, c) - Math.max(b, d), Math.min(b, d) - Math.max(a, c)) > 0.5 * Math.abs(typical);
  };
  const close = scored.slice(0, best > 8 ? 9 : 1).filter(({ score }) => score > best - CLOSE);
  for (const placing of close.length > 1 ? close : []) {
    const [placeU, placeV] = [left + (placing.corner % SIZE), top + (placing.corner >> 4)];
    placing.score += INNER_CORNERS.filter(({ u, v }) => isCrossing(placeU + u, placeV + v)).length / 7;
  }
  const [{ corner, score: winning }] = close.sort((a, b) => b.score - a.score);
  const [u0, v0] = [left + (corner % SIZE), top + (corner >> 4)];
  const goesOn = (line: number, point: (along: number) => Point): boolean =>
    line > 0.7 && [1, 2, 3, 4, 5, 6, 7].filter((along) => isCrossing(...point(along))).length >= 4;
  return {
    placings: close
      .slice(0, 3)
      .filter(({ score }) => score > winning - CLOSE)
      .map((placing) => (u, v) => project(left + (placing.corner % SIZE) + u, top + (placing.corner >> 4) + v)),
    chequer: best / 16,
    continues:
      goesOn(across[corner - SIZE], (along) => [u0 + along, v0]) ||
      goesOn(across[corner + 8 * SIZE], (along) => [u0 + along, v0 + 8]) ||
      goesOn(down[corner - 1], (along) => [u0, v0 + along]) ||
      goesOn(down[corner + 8], (along) => [u0 + 8, v0 + along]),
  };
}
