import { Chess } from 'chess.js';
import type { Colour } from '../position/board.ts';
import { type Edit, applyEdits } from '../position/edits.ts';
import { type Position, STARTING_PLACEMENT, makeFen, makePlacement, parseFen } from '../position/fen.ts';
import { findProblems } from '../position/legality.ts';
import { rotatePosition, rotateSquare, withTurn } from '../position/transform.ts';
import type { TurnBasis } from '../scanner/types.ts';
import type { KeptBoard } from '../store/records.ts';

export type Standing = 'illegal' | 'checkmate' | 'stalemate' | 'playable';

const MAX_PLAUSIBLE_DOUBTS = 3;

export function positionOf(board: KeptBoard): Position {
  return parseFen(board.fen)!;
}

export function findStanding(position: Position): Standing {
  if (findProblems(position).length > 0) return 'illegal';
  const chess = new Chess(makeFen(position));
  return chess.isCheckmate() ? 'checkmate' : chess.isStalemate() ? 'stalemate' : 'playable';
}

/** Whether a board is worth an answer that nobody asked for. */
export function isPlausible(kept: KeptBoard): boolean {
  const { board } = positionOf(kept);
  return (
    ['K', 'k'].every((king) => board.filter((piece) => piece === king).length === 1) &&
    kept.uncertain.length <= MAX_PLAUSIBLE_DOUBTS &&
    [board, board.toReversed()].every((view) => makePlacement(view) !== STARTING_PLACEMENT)
  );
}

export function setBottom(board: KeptBoard, bottom: Colour): KeptBoard {
  if (board.bottom === bottom) return board;
  const { lastMove } = board;
  return {
    ...board,
    fen: makeFen(rotatePosition(positionOf(board))),
    bottom,
    bottomBasis: 'given',
    overruled: board.overruled === 'bottom' ? null : board.overruled,
    lastMove: lastMove && { from: rotateSquare(lastMove.from), to: rotateSquare(lastMove.to) },
    uncertain: board.uncertain.map(rotateSquare),
  };
}

export function setTurn(board: KeptBoard, turn: Colour, turnBasis: TurnBasis = 'given'): KeptBoard {
  const overruled = board.overruled === 'turn' ? null : board.overruled;
  return { ...board, fen: makeFen(withTurn(positionOf(board), turn)), turnBasis, overruled };
}

/** A square that a user has named is no longer in doubt. A string says why the edits cannot be made. */
export function fixBoard(board: KeptBoard, edits: readonly Edit[]): KeptBoard | string {
  const result = applyEdits(positionOf(board), edits);
  if ('problem' in result) return result.problem;
  const named = edits.flatMap((edit) => ('square' in edit ? [edit.square] : []));
  const uncertain = board.uncertain.filter((square) => !named.includes(square));
  const fixed = { ...board, fen: makeFen(result.position), uncertain };
  return edits.some((edit) => edit.kind === 'turn') ? setTurn(fixed, result.position.turn) : fixed;
}
