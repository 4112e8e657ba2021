import { colourOf, type Board, type Colour, type Piece } from '../../position/board.ts';
import { median } from '../geometry.ts';
import { chroma, difference, magnitude, type Rgb, type Tone } from '../squares/tones.ts';

/** A move that the highlighted squares show. Squares count as drawn, from the top left. */
export interface SeenMove {
  from: number;
  to: number;
  mover: Colour;
}

function isPathClear(board: Board, from: number, to: number): boolean {
  const step = Math.sign((to >> 3) - (from >> 3)) * 8 + Math.sign((to & 7) - (from & 7));
  for (let square = from + step; square !== to; square += step) if (board[square]) return false;
  return true;
}

/** Either way up, as that is not known yet. */
function couldHaveMoved(board: Board, piece: Piece, from: number, to: number): boolean {
  const across = Math.abs((to & 7) - (from & 7));
  const down = Math.abs((to >> 3) - (from >> 3));
  const kind = piece.toLowerCase();
  if (kind === 'p') {
    const doubleStep = across === 0 && down === 2 && ['1,3', '6,4'].includes(`${from >> 3},${to >> 3}`);
    return (down === 1 && across <= 1) || (doubleStep && isPathClear(board, from, to));
  }
  if (kind === 'k') return Math.max(across, down) === 1;
  const promoted = down === 1 && across <= 1 && (to < 8 || to >= 56);
  if (promoted || kind === 'n') return promoted || across * down === 2;
  const fits = (kind !== 'b' && across * down === 0) || (kind !== 'r' && across === down);
  return fits && isPathClear(board, from, to);
}

/** Sites mark castling from the king's square to where it lands, or to the rook's corner. */
function asCastling(board: Board, from: number, to: number): SeenMove | null {
  if (from >> 3 !== to >> 3 || ![3, 4, 59, 60].includes(from)) return null;
  const step = Math.sign(to - from);
  const [rook, king] = [board[from + step], board[from + 2 * step]];
  if (!king || !['RK', 'rk'].includes(`${rook}${king}`)) return null;
  const marked = to === from + 2 * step || (!board[to] && (to & 7) % 7 === 0);
  return marked ? { from, to: from + 2 * step, mover: colourOf(king) } : null;
}

function cosine(a: Rgb, b: Rgb): number {
  return (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) / (magnitude(a) * magnitude(b) + 1e-6);
}

/** The two squares of a move are tinted alike, the first is now empty, and the piece on the second can get there. */
export function findLastMove(board: Board, tones: Tone[], print: boolean): SeenMove | null {
  const shifts = tones.map(({ seen, expected }) => difference(seen, expected));
  // Wood grain, shadows and glare change brightness far more than hue, and hatching changes nothing else.
  const strengths = shifts.map((shift) => magnitude(chroma(shift)) + (print ? 0 : 0.25) * magnitude(shift));
  const least = Math.max(print ? 26 : 12, 4.5 * median(strengths));
  const tinted = [...strengths.keys()].filter((square) => strengths[square] > least);
  if (tinted.length > 14) return null;

  const candidates: (SeenMove & { score: number })[] = [];
  for (const from of tinted.filter((square) => !board[square])) {
    for (const to of tinted.filter((square) => square !== from)) {
      const piece = board[to];
      const plain = piece && couldHaveMoved(board, piece, from, to) ? { from, to, mover: colourOf(piece) } : null;
      const move = asCastling(board, from, to) ?? plain;
      if (!move) continue;
      const alike = Math.max(cosine(chroma(shifts[from]), chroma(shifts[to])), cosine(shifts[from], shifts[to]));
      // An opaque highlight gives both squares one colour, by shifts that may differ.
      if (alike < 0.45 && cosine(chroma(tones[from].seen), chroma(tones[to].seen)) < 0.85) continue;
      const balance = Math.min(strengths[from], strengths[to]) / Math.max(strengths[from], strengths[to]);
      candidates.push({ ...move, score: (alike + 1.2) * Math.sqrt(balance * strengths[from] * strengths[to]) });
    }
  }
  const [best, ...others] = candidates.sort((a, b) => b.score - a.score);
  if (!best || others.some((other) => other.mover !== best.mover && other.score > 0.9 * best.score)) return null;
  return { from: best.from, to: best.to, mover: best.mover };
}
