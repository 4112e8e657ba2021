import { median, quadOf, type Point, type Projection } from '../geometry.ts';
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

function squareTones(
  level: Level,
  project: Projection,
  left: number,
  top: number,
  columns: number,
  rows: number,
): Float32Array {
  const tones = new Float32Array(columns * rows);
  const samples = new Float32Array(RIM.length);
  for (let at = 0; at < tones.length; at++) {
    const u = left + (at % columns);
    const v = top + Math.floor(at / columns);
    const [x, y] = project(u + 0.5, v + 0.5);
    const across = project(u + 1, v + 0.5);
    const down = project(u + 0.5, v + 1);
    let seen = 0;
    for (let i = 0; i < RIM.length; i++) {
      const du = RIM[i][0] * 2 - 1;
      const dv = RIM[i][1] * 2 - 1;
      const tone = toneAt(
        level,
        x + (across[0] - x) * du + (down[0] - x) * dv,
        y + (across[1] - y) * du + (down[1] - y) * dv,
      );
      if (Number.isNaN(tone)) continue;
      let slot = seen++;
      for (; slot > 0 && samples[slot - 1] > tone; slot--) samples[slot] = samples[slot - 1];
      samples[slot] = tone;
    }
    // A little above the median, because stray ink only darkens.
    tones[at] = seen < 4 ? NaN : (samples[seen >> 1] + samples[(seen >> 1) + 1]) / 2;
  }
  return tones;
}

export function findExtent(level: Level, { matches, project }: Lattice): Extent {
  const centreU = Math.round(median(matches.map(({ u }) => u)));
  const centreV = Math.round(median(matches.map(({ v }) => v)));
  const size = 16;
  const [left, top] = [centreU - size / 2, centreV - size / 2];
  const tones = squareTones(level, project, left, top, size, size);
  const step = (at: number, next: number): number => (tones[at] - tones[at + next]) * ((at + (at >> 4)) & 1 ? -1 : 1);
  const cells = matches
    .filter(({ u, v }) => Math.abs(u - centreU) < 7 && Math.abs(v - centreV) < 7)
    .map(({ u, v }) => (v - top - 1) * size + u - left - 1);
  const typical = median(cells.flatMap((at) => [step(at, 1), step(at, size)]).map((value) => value || 0));
  // From -1 to 1: whether a square differs from the next as the chequer says it should.
  const agreement = (next: number): Float32Array =>
    tones.map((_, at) => Math.max(-1, Math.min(1, step(at, next) / (typical * 0.6))));
  const [across, down] = [agreement(1), agreement(size)];
  const lineScore = (pairs: Float32Array, first: number, next: number): number => {
    let sum = 0;
    for (let i = 0, at = first; i < 7; i++, at += next) sum += Number.isNaN(pairs[at]) ? UNSEEN : pairs[at];
    return sum / 7;
  };
  const scored: { corner: number; score: number }[] = [];
  for (let row = 1; row < 8; row++) {
    for (let corner = row * size + 1; corner < row * size + 8; corner++) {
      let score = 0;
      for (let i = 0; i < 8; i++) score += lineScore(across, corner + i * size, 1) + lineScore(down, corner + i, size);
      scored.push({ corner, score });
    }
  }
  const [{ corner, score: best }] = scored.sort((a, b) => b.score - a.score);

  const [u0, v0] = [left + (corner % size), top + (corner >> 4)];
  // A board set close beside this one also alternates, but the gap between them breaks the crossings.
  const isCrossing = (u: number, v: number): boolean => {
    const [a, b, c, d] = quadOf(project, u - NEAR, v - NEAR, u + NEAR, v + NEAR).map(([x, y]) => toneAt(level, x, y));
    return Math.max(Math.min(a, c) - Math.max(b, d), Math.min(b, d) - Math.max(a, c)) > 0.5 * Math.abs(typical);
  };
  const goesOn = (line: number, point: (along: number) => Point): boolean =>
    line > 0.7 && [1, 2, 3, 4, 5, 6, 7].filter((along) => isCrossing(...point(along))).length >= 4;
  return {
    placings: scored
      .slice(0, 3)
      .filter(({ score }) => score > best - CLOSE)
      .map((placing) => (u, v) => project(left + (placing.corner % size) + u, top + (placing.corner >> 4) + v)),
    chequer: Math.abs(typical) < 2 ? 0 : best / 16,
    continues:
      goesOn(lineScore(across, corner - size, 1), (along) => [u0 + along, v0]) ||
      goesOn(lineScore(across, corner + 8 * size, 1), (along) => [u0 + along, v0 + 8]) ||
      goesOn(lineScore(down, corner - 1, size), (along) => [u0, v0 + along]) ||
      goesOn(lineScore(down, corner + 8, size), (along) => [u0 + 8, v0 + along]),
  };
}
