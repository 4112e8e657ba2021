import { type Colour, type Piece, type Square, indexOfSquare, squareAt } from './board.ts';
import { type Position, homeCastling } from './fen.ts';
import { isEnPassantPossible } from './legality.ts';

/** The same picture read the other way up: a1 becomes h8. */
export function rotatePosition(position: Position): Position {
  const board = position.board.toReversed();
  return { board, turn: position.turn, castling: homeCastling(board), enPassant: null };
}

/** Where `rotatePosition` takes a square. */
export function rotateSquare(square: Square): Square {
  return squareAt(63 - indexOfSquare(square));
}

export function withTurn(position: Position, turn: Colour): Position {
  return dropStaleEnPassant({ ...position, turn });
}

/** A right that the change makes possible is granted; one that was already given up stays so. */
export function withPiece(position: Position, square: Square, piece: Piece | null): Position {
  const board = position.board.with(indexOfSquare(square), piece);
  const possibleBefore = homeCastling(position.board);
  const castling = [...homeCastling(board)]
    .filter((right) => position.castling.includes(right) || !possibleBefore.includes(right))
    .join('');
  return dropStaleEnPassant({ ...position, board, castling });
}

function dropStaleEnPassant(position: Position): Position {
  return isEnPassantPossible(position) ? position : { ...position, enPassant: null };
}
