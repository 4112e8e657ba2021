import type { Colour } from './board.ts';
import { type Position, makeFen } from './fen.ts';
import { findProblems } from './legality.ts';

/** The analysis board, or the editor for an illegal position, which analysis would refuse or misread. */
export function lichessLink(position: Position, bottom: Colour): string {
  const tool = findProblems(position).length > 0 ? 'editor' : 'analysis';
  return `https://lichess.org/${tool}/${makeFen(position).replaceAll(' ', '_')}?color=${bottom}`;
}

export function chessComLink(position: Position, bottom: Colour): string {
  const flip = bottom === 'black' ? '&flip=true' : '';
  return `https://www.chess.com/analysis?fen=${encodeURIComponent(makeFen(position))}${flip}`;
}
