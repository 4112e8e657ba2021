import type { Raster } from '../../image/raster.ts';
import type { Board } from '../../position/board.ts';
import { findLastMove, type SeenMove } from '../clues/last-move.ts';
import { withOutlines } from '../clues/outlines.ts';
import { turned, type Projection } from '../geometry.ts';
import type { Grid } from '../locate/find-grids.ts';
import { indexOfLargest, type Networks } from '../networks.ts';
import { weighByHabit } from './habit.ts';
import { findBlanked, findCutOff, suggestsSmallerBoard } from './hidden.ts';
import { weighByLikeness } from './likeness.ts';
import { countPostures, look, lookAgain, type Opinion } from './look.ts';
import { chooseReadings, findDoubtful, oddness } from './plausibility.ts';
import { weighByShade } from './shade.ts';
import { boardOf, EMPTY } from './tiles.ts';

/** A diagram's squares as drawn, from the top left once its pieces stand upright. */
export interface Squares {
  project: Projection;
  board: Board;
  /** How well the reading explains the picture, in pieces: for choosing among rival grids. */
  sense: number;
  uncertain: number[];
  lastMove: SeenMove | null;
  print: boolean;
  /** Whether part of it is outside the picture. */
  partial: boolean;
}

const SURE = 0.9;
const MOST_CUT_OFF = 16;

function countPlainPieces(opinions: Opinion[]): number {
  return opinions.filter(({ bestPiece }) => bestPiece > 0.8).length;
}

/** The share of what stands on a grid that is plainly chess pieces. */
function plainShare(opinions: Opinion[]): number {
  return countPlainPieces(opinions) / Math.max(1, opinions.filter(({ row }) => row[EMPTY] < 0.5).length);
}

/** Null where the grid is empty, mostly out of the picture, or holds something other than a diagram's pieces. */
export async function readSquares(raster: Raster, grid: Grid, networks: Networks): Promise<Squares | null> {
  if (findCutOff(raster, grid.project).length > MOST_CUT_OFF) return null;
  const first = await look(raster, grid.project, grid.upright, networks);
  const quarters = indexOfLargest(countPostures(first.opinions));
  const upright = quarters === 0 ? first : await look(raster, turned(grid.project, quarters), grid.upright, networks);
  // Without a chequer to vouch for it, a grid has to look like a position.
  const faint = grid.chequer < 0.6;
  // A photo may be of a real board with standing pieces; a screenshot's are at worst an unfamiliar set.
  const needed = faint ? 0.65 : grid.upright ? 0.33 : 0.45;
  if (plainShare(upright.opinions) < needed * 0.6) return null;

  const { project, tiles, flat, tones, print } = upright;
  // Two networks seldom make the same confident mistake, but a screenshot seldom needs the second.
  const consulted = print || !grid.upright ? await upright.consult() : upright.opinions;
  const opinions = await lookAgain(raster, { ...upright, opinions: consulted }, networks);
  const cutOff = findCutOff(raster, project);
  if (plainShare(opinions.filter((_, square) => !cutOff.includes(square))) < needed) return null;
  const readings = opinions.map((opinion) => opinion.readings);
  const inContext = weighByLikeness(weighByShade(readings, tiles), tiles);
  const { classes, confidences } = chooseReadings(inContext, findDoubtful(readings), weighByHabit(inContext));
  if (faint && oddness(classes) > (countPlainPieces(opinions) >= 6 ? 9 : 0)) return null;

  const board = boardOf(classes);
  const lastMove = findLastMove(board, tones, print) ?? findLastMove(board, withOutlines(tones, tiles), print);
  const blanked = findBlanked(tones, board, flat).filter((square) => square !== lastMove?.from);
  const hidden = new Set([...cutOff, ...blanked]);
  if (grid.chequer > 0 && blanked.some((square) => !cutOff.includes(square)) && suggestsSmallerBoard([...hidden]))
    return null;

  // Context may confirm the network's choice, but a choice of its own is always to be checked.
  const isDoubtful = (square: number): boolean =>
    confidences[square] < SURE ||
    readings[square][classes[square]] < 0.5 ||
    opinions[square].row[EMPTY] + opinions[square].upright < 0.6 ||
    hidden.has(square);
  const uncertain = [...classes.keys()].filter(isDoubtful);
  return {
    project,
    board,
    sense: countPlainPieces(opinions) - 0.5 * uncertain.length - 0.3 * oddness(classes),
    uncertain,
    lastMove,
    print: print && !lastMove,
    partial: cutOff.length >= 8,
  };
}
