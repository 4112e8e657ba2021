import type { Raster } from '../../image/raster.ts';
import { FILES, RANKS, type Colour } from '../../position/board.ts';
import type { Projection, Quad } from '../geometry.ts';
import { classify, INPUT_SHAPES, type Network } from '../networks.ts';
import { cutGreyPatch, isInside, levelAgainstBackground } from '../patch.ts';

export const COORDINATE_CLASSES = ['none', ...RANKS, ...FILES] as const;

export type Edge = 'left' | 'right' | 'top' | 'bottom';

export interface Place {
  edge: Edge;
  inside: boolean;
}

/** The commonest first, because reading stops once it is sure. */
export const PLACES: Place[] = [
  { edge: 'left', inside: true },
  { edge: 'right', inside: true },
  { edge: 'left', inside: false },
  { edge: 'bottom', inside: true },
  { edge: 'bottom', inside: false },
  { edge: 'right', inside: false },
];

const { width: LENGTH, height: DEPTH } = INPUT_SHAPES.coordinates;
export const STRIP_LENGTH: number = LENGTH * DEPTH;
/** In natural logarithms of the odds: about two labels read clearly, and about four. */
const ENOUGH = 6;
const SURE = 12;

export function isRankEdge(edge: Edge): boolean {
  return edge === 'left' || edge === 'right';
}

/** The eight labels of an edge, from the top or the left. */
export function labelsAlong(edge: Edge, bottom: Colour): string[] {
  const labels = isRankEdge(edge) ? [...RANKS].reverse() : [...FILES];
  return bottom === 'white' ? labels : labels.reverse();
}

/** A strip beside each square of an edge. Rank strips are transposed, so that one network reads both kinds. */
export function cutStrips(raster: Raster, project: Projection, { edge, inside }: Place): Float32Array {
  const [inner, outer] = inside ? [0.4, -0.02] : [-0.01, -0.9];
  const [from, to] = edge === 'left' || edge === 'top' ? [outer, inner] : [8 - inner, 8 - outer];
  const point = isRankEdge(edge) ? (along: number, across: number) => project(across, along) : project;
  const strips = new Float32Array(8 * STRIP_LENGTH);
  for (let i = 0; i < 8; i++) {
    const quad: Quad = [point(i, from), point(i + 1, from), point(i + 1, to), point(i, to)];
    levelAgainstBackground(cutGreyPatch(raster, quad, LENGTH, DEPTH), strips.subarray(i * STRIP_LENGTH));
  }
  return strips;
}

/** The colour at the bottom according to the coordinates, or null where there are none to read. */
export async function readCoordinates(raster: Raster, project: Projection, network: Network): Promise<Colour | null> {
  let evidence = 0;
  for (const place of PLACES) {
    const beyond =
      place.edge === 'left' ? project(-0.2, 4) : place.edge === 'right' ? project(8.2, 4) : project(4, 8.2);
    if (!place.inside && !isInside(raster, beyond)) continue;
    const rows = await classify(network, cutStrips(raster, project, place), 8);
    const support = (bottom: Colour): number[] =>
      labelsAlong(place.edge, bottom).map(
        (label, i) => rows[i][(COORDINATE_CLASSES as readonly string[]).indexOf(label)],
      );
    const [white, black] = [support('white'), support('black')];
    const odds = white.reduce((total, chance, i) => total + Math.log((chance + 0.03) / (black[i] + 0.03)), 0);
    // One stray figure beside a board is no row of coordinates.
    if (Math.abs(odds) > ENOUGH * 0.75) evidence += odds;
    if (Math.abs(evidence) > SURE) break;
  }
  return Math.abs(evidence) < ENOUGH ? null : evidence > 0 ? 'white' : 'black';
}
