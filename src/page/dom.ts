import { type Piece, colourOf } from '../position/board.ts';
import { pieceSprite } from '../render/layout.ts';

const PIECE_NAMES: Record<string, string> = { p: 'pawn', n: 'knight', b: 'bishop', r: 'rook', q: 'queen', k: 'king' };

export function byId<Kind extends Element = HTMLElement>(id: string): Kind {
  return document.querySelector<Kind>(`#${id}`)!;
}

/** Text is only ever set as text, so nothing from a file or the server can become markup. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], 'innerHTML' | 'outerHTML'>>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

export function describePiece(piece: Piece | null): string {
  return piece ? `${colourOf(piece)} ${PIECE_NAMES[piece.toLowerCase()]}` : 'empty';
}

export function squareClasses(piece: Piece | null): string {
  return piece ? `square ${pieceSprite(piece)}` : 'square';
}
