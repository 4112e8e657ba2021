import { PIECES } from '../../position/board.ts';
import { pieceSquareFeature, whiteBelowOdds } from '../clues/way-up-prior.ts';
import { indexOfLargest, sum } from '../networks.ts';
import { PIECE_SQUARE_HABITS } from '../position-statistics.ts';
import { CLEAR } from './plausibility.ts';
import { boardOf, EMPTY } from './tiles.ts';

/** Below 1, because puzzles and problems are less regular than games. */
const TRUST = 0.6;
const WAY_UP_KNOWN = 3;

/** Between two likely pieces, prefers the one that stands on that square more often in real games. */
export function weighByHabit(readings: number[][]): number[][] {
  const odds = whiteBelowOdds(boardOf(readings.map(indexOfLargest)));
  if (Math.abs(odds) < WAY_UP_KNOWN) return readings;
  return readings.map((own, square) => {
    if (Math.max(...own) >= CLEAR) return own;
    const habit = (piece: number): number =>
      PIECE_SQUARE_HABITS[pieceSquareFeature(PIECES[piece], odds > 0 ? square : 63 - square)];
    const weights = own.slice(EMPTY + 1).map((chance, piece) => chance * Math.exp(TRUST * habit(piece)));
    const scale = (1 - own[EMPTY]) / sum(weights);
    return [own[EMPTY], ...weights.map((weight) => weight * scale)];
  });
}
