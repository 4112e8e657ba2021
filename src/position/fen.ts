import { type Board, type Colour, type Piece, type Square, indexOfSquare } from './board.ts';

/** A position as written or read. It may be illegal: see `findProblems`. */
export interface Position {
  board: Board;
  turn: Colour;
  /** Some of `KQkq`, in that order; empty for none. */
  castling: string;
  enPassant: Square | null;
}

export const STARTING_PLACEMENT = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR';

const CASTLING_HOMES: Record<string, Partial<Record<Square, Piece>>> = {
  K: { e1: 'K', h1: 'R' },
  Q: { e1: 'K', a1: 'R' },
  k: { e8: 'k', h8: 'r' },
  q: { e8: 'k', a8: 'r' },
};

export function parsePlacement(text: string): Board | null {
  if (!/^[PNBRQK1-8]{1,8}(\/[PNBRQK1-8]{1,8}){7}$/i.test(text)) return null;
  const ranks = text.replace(/\d/g, (gap) => '.'.repeat(Number(gap))).split('/');
  if (ranks.some((rank) => rank.length !== 8)) return null;
  return [...ranks.join('')].map((letter) => (letter === '.' ? null : (letter as Piece)));
}

export function makePlacement(board: Board): string {
  const letters = board.map((piece, index) => (index > 0 && index % 8 === 0 ? '/' : '') + (piece ?? '.'));
  return letters.join('').replace(/\.+/g, (gap) => String(gap.length));
}

/** Fields after the placement may be left off, and underscores count as spaces, as in Lichess's links. */
export function parseFen(text: string): Position | null {
  const [placement, turn = 'w', castling = '-', enPassant = '-', ...counters] = text.trim().split(/[\s_]+/);
  const board = parsePlacement(placement);
  const wellFormed =
    /^[wb]$/.test(turn) &&
    /^(-|K?Q?k?q?)$/.test(castling) &&
    /^(-|[a-h][36])$/.test(enPassant) &&
    counters.length <= 2 &&
    counters.every((counter) => /^\d+$/.test(counter));
  if (!board || !wellFormed) return null;
  return {
    board,
    turn: turn === 'w' ? 'white' : 'black',
    castling: castling === '-' ? '' : castling,
    enPassant: enPassant === '-' ? null : (enPassant as Square),
  };
}

/** A picture shows no move counters, so they are always `0 1`. */
export function makeFen({ board, turn, castling, enPassant }: Position): string {
  return `${makePlacement(board)} ${turn[0]} ${castling || '-'} ${enPassant ?? '-'} 0 1`;
}

/** Every castling right whose king and rook stand at home. */
export function homeCastling(board: Board): string {
  return Object.entries(CASTLING_HOMES)
    .filter(([, homes]) =>
      Object.entries(homes).every(([square, piece]) => board[indexOfSquare(square as Square)] === piece),
    )
    .map(([right]) => right)
    .join('');
}
