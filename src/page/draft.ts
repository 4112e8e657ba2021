import { type Colour, type Piece, type Square, opposite } from '../position/board.ts';
import { type Position, parseFen } from '../position/fen.ts';
import { rotatePosition, rotateSquare, withPiece, withTurn } from '../position/transform.ts';
import type { ScannedBoard } from '../scanner/types.ts';

/** A scanned board with the user's corrections so far. */
export interface Draft {
  position: Position;
  bottom: Colour;
  uncertain: readonly Square[];
  turnIsGuess: boolean;
  /** The draft before the latest correction. */
  previous?: Draft;
}

export function startDraft({ fen, bottom, uncertain, turnBasis }: ScannedBoard): Draft {
  return { position: parseFen(fen)!, bottom, uncertain, turnIsGuess: turnBasis === 'guess' };
}

/** The pieces stay where the picture has them; the coordinates, and so the FEN, turn round. */
export function rotate(draft: Draft): Draft {
  return revise(draft, {
    position: rotatePosition(draft.position),
    bottom: opposite(draft.bottom),
    uncertain: draft.uncertain.map(rotateSquare),
  });
}

export function switchTurn(draft: Draft): Draft {
  return revise(draft, { position: withTurn(draft.position, opposite(draft.position.turn)), turnIsGuess: false });
}

export function place(draft: Draft, square: Square, piece: Piece | null): Draft {
  return revise(draft, {
    position: withPiece(draft.position, square, piece),
    uncertain: draft.uncertain.filter((doubtful) => doubtful !== square),
  });
}

export function undo(draft: Draft): Draft {
  return draft.previous ?? draft;
}

function revise(draft: Draft, changes: Partial<Draft>): Draft {
  return { ...draft, ...changes, previous: draft };
}
