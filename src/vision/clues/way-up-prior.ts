import { colourOf, PIECES, type Board, type Piece } from '../../position/board.ts';
import { WAY_UP_WEIGHTS } from '../position-statistics.ts';

/** One for each kind of piece on each square, then one for each distance between opposing pawns on a file. */
export const WAY_UP_FEATURES: number = 6 * 64 + 5;

/** Black's pieces count as White's, seen from their own side. */
export function pieceSquareFeature(piece: Piece, square: number): number {
  return (PIECES.indexOf(piece) % 6) * 64 + (colourOf(piece) === 'white' ? square : square ^ 56);
}

/** The features that hold if White is at the bottom. */
export function wayUpFeatures(board: Board): number[] {
  const features: number[] = [];
  board.forEach((piece, square) => {
    if (!piece) return;
    features.push(pieceSquareFeature(piece, square));
    for (let gap = 1; piece === 'P' && gap <= 5; gap++)
      if (board[square - 8 * gap] === 'p') features.push(6 * 64 + gap - 1);
  });
  return features;
}

/** The log odds, learned from real games, that a board as drawn has White at the bottom. */
export function whiteBelowOdds(board: Board, weights: readonly number[] = WAY_UP_WEIGHTS): number {
  const score = (view: Board): number => wayUpFeatures(view).reduce((total, feature) => total + weights[feature], 0);
  return score(board) - score(board.toReversed());
}
