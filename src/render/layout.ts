import type { Colour, Piece } from '../position/board.ts';

export const SQUARE_SIZE = 64;
/** The margin holds the coordinates, and the strip below it whose move it is. */
export const MARGIN = 26;
export const BOARD_SIZE: number = 8 * SQUARE_SIZE;
export const PICTURE_WIDTH: number = BOARD_SIZE + 2 * MARGIN;
export const PICTURE_HEIGHT: number = PICTURE_WIDTH + 36;
/** A row of the picture, as PNG lays it out: one filter byte, then RGB. */
export const SCANLINE_LENGTH: number = 1 + PICTURE_WIDTH * 3;

export type PieceSprite = `${Colour}-${Lowercase<Piece>}`;
/** The empty picture for a side at the bottom and a side to move. */
export type FrameSprite = `frame-${Colour}-${Colour}`;
export type SpriteName = PieceSprite | FrameSprite | 'last-move' | 'check' | 'doubt' | 'doubt-badge';

/** Named by colour, since `P` and `p` would be one file on macOS and Windows. */
export function pieceSprite(piece: Piece): PieceSprite {
  const kind = piece.toLowerCase() as Lowercase<Piece>;
  return `${kind === piece ? 'black' : 'white'}-${kind}`;
}
