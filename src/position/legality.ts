import { Chess } from 'chess.js';
import type { Board, Colour, Piece, Square } from './board.ts';
import { COLOURS, colourName, colourOf, indexOfSquare, opposite, squareAt } from './board.ts';
import { type Position, homeCastling, makePlacement } from './fen.ts';

/** Why no game could reach this position, a sentence each. Empty when it is legal. */
export function findProblems(position: Position): string[] {
  const { board, castling, enPassant } = position;
  const problems = COLOURS.flatMap((colour) => findMaterialProblems(board, colour));

  const strayPawns = [...squaresOf(board, 'P'), ...squaresOf(board, 'p')].filter((square) => /[18]/.test(square));
  if (strayPawns.length > 0) problems.push(`A pawn cannot stand on ${strayPawns.join(' or ')}.`);

  if (squaresOf(board, 'K').length === 1 && squaresOf(board, 'k').length === 1) {
    problems.push(...findCheckProblems(position));
  }
  const possibleCastling = homeCastling(board);
  if ([...castling].some((right) => !possibleCastling.includes(right))) {
    problems.push('Castling needs the king and the rook on their home squares.');
  }
  if (enPassant && !isEnPassantPossible(position)) problems.push(`No pawn has just passed ${enPassant}.`);
  return problems;
}

export function isInCheck(board: Board, colour: Colour): boolean {
  return findCheckers(board, colour).length > 0;
}

/** Whether the waiting side's last move can have been a double step over the en passant square. */
export function isEnPassantPossible({ board, turn, enPassant }: Position): boolean {
  if (enPassant?.[1] !== (turn === 'white' ? '6' : '3')) return false;
  const passed = indexOfSquare(enPassant);
  const step = turn === 'white' ? 8 : -8;
  return board[passed + step] === pieceOf(opposite(turn), 'P') && !board[passed] && !board[passed - step];
}

function findMaterialProblems(board: Board, colour: Colour): string[] {
  const name = colourName(colour);
  const count = (kind: Piece): number => squaresOf(board, pieceOf(colour, kind)).length;
  const problems: string[] = [];
  if (count('K') !== 1) problems.push(`${name} has ${count('K') === 0 ? 'no king' : `${count('K')} kings`}.`);

  const bishops = squaresOf(board, pieceOf(colour, 'B'));
  const lightBishops = bishops.filter((square) => (square.charCodeAt(0) + Number(square[1])) % 2 === 1).length;
  const surpluses = [
    count('Q') - 1,
    count('R') - 2,
    count('N') - 2,
    lightBishops - 1,
    bishops.length - lightBishops - 1,
  ];
  const promoted = surpluses.reduce((sum, surplus) => sum + Math.max(0, surplus), 0);
  const total = board.filter((piece) => piece && colourOf(piece) === colour).length;

  if (count('P') > 8) problems.push(`${name} has ${count('P')} pawns.`);
  else if (total > 16) problems.push(`${name} has ${total} pieces.`);
  else if (promoted + count('P') > 8) problems.push(`${name} has more promoted pieces than missing pawns.`);
  return problems;
}

function findCheckProblems({ board, turn }: Position): string[] {
  const checkers = findCheckers(board, turn).map((square) => board[indexOfSquare(square)]!.toUpperCase());
  if (checkers.includes('K')) return ['The kings stand next to each other.'];

  const problems: string[] = [];
  const waiting = opposite(turn);
  if (isInCheck(board, waiting)) {
    problems.push(`${colourName(waiting)} is in check, but it is ${colourName(turn)}'s move.`);
  }
  // One half of a double check is always discovered, so it comes from a sliding piece.
  if (checkers.length > 2 || (checkers.length === 2 && checkers.every((kind) => 'PN'.includes(kind)))) {
    problems.push(`No move could give the ${checkers.length} checks that ${colourName(turn)} is in.`);
  }
  return problems;
}

function findCheckers(board: Board, colour: Colour): Square[] {
  const chess = new Chess(`${makePlacement(board)} w - - 0 1`, { skipValidation: true });
  const attacker = colour === 'white' ? 'b' : 'w';
  return squaresOf(board, pieceOf(colour, 'K')).flatMap((king) => chess.attackers(king, attacker));
}

function pieceOf(colour: Colour, whitePiece: Piece): Piece {
  return colour === 'white' ? whitePiece : (whitePiece.toLowerCase() as Piece);
}

function squaresOf(board: Board, piece: Piece): Square[] {
  const squares: Square[] = [];
  for (let index = board.indexOf(piece); index >= 0; index = board.indexOf(piece, index + 1))
    squares.push(squareAt(index));
  return squares;
}
