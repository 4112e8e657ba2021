import { median, type Projection } from '../geometry.ts';
import type { Lattice } from './lattice.ts';
import { toneAt, type Level } from './pyramid.ts';

/** Where in a lattice the 8×8 board lies. */
export interface Extent {
  project: Projection;
  /** How well the squares alternate, up to 1. */
  chequer: number;
  /** The same for the weakest row or column in the picture. */
  weakestLine: number;
  /** The lead over the next best placing, in agreeing pairs of squares. */
  lead: number;
  /** Whether the pattern goes on past an edge, as on a draughts board or a transparency chequer. */
  continues: boolean;
}

/** Points near a square's edge, where pieces seldom reach. */
const RIM = [0.14, 0.38, 0.62, 0.86].flatMap((u, i, steps) =>
  steps.filter((_, j) => i % 3 === 0 || j % 3 === 0).map((v) => [u, v]),
);
/** A square that is outside the picture speaks neither for nor against a placing. */
const UNSEEN = 0.35;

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
    tones[at] = seen < 4 ? NaN : (samples[seen >> 1] + samples[(seen - 1) >> 1]) / 2;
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
  const linesAt = (corner: number): number[] => {
    const lines: number[] = [];
    for (let i = 0; i < 8; i++) lines.push(lineScore(across, corner + i * size, 1), lineScore(down, corner + i, size));
    return lines;
  };

  let [corner, best, runnerUp] = [0, -Infinity, -Infinity];
  for (let row = 1; row < 8; row++) {
    for (let column = 1; column < 8; column++) {
      const score = linesAt(row * size + column).reduce((sum, line) => sum + line) * 7;
      runnerUp = Math.max(runnerUp, Math.min(best, score));
      if (score > best) [corner, best] = [row * size + column, score];
    }
  }

  const [u0, v0] = [left + (corner % size), top + (corner >> 4)];
  // A board set close beside this one also alternates, but the gap between them breaks the crossings.
  const goesOn = (line: number, onEdge: (u: number, v: number) => boolean): boolean =>
    line > 0.7 && matches.filter(({ u, v }) => onEdge(u - u0, v - v0)).length >= 3;
  return {
    project: (u, v) => project(u0 + u, v0 + v),
    chequer: Math.abs(typical) < 2 ? 0 : best / 112,
    weakestLine: Math.min(...linesAt(corner)),
    lead: best - runnerUp,
    continues:
      goesOn(lineScore(across, corner - size, 1), (_, v) => v === 0) ||
      goesOn(lineScore(across, corner + 8 * size, 1), (_, v) => v === 8) ||
      goesOn(lineScore(down, corner - 1, size), (u) => u === 0) ||
      goesOn(lineScore(down, corner + 8, size), (u) => u === 8),
  };
}
