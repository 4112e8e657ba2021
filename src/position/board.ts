export const COLOURS = ['white', 'black'] as const;
export const FILES = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'] as const;
export const RANKS = ['1', '2', '3', '4', '5', '6', '7', '8'] as const;
export const PIECES = ['P', 'N', 'B', 'R', 'Q', 'K', 'p', 'n', 'b', 'r', 'q', 'k'] as const;

export type Colour = (typeof COLOURS)[number];
export type Square = `${(typeof FILES)[number]}${(typeof RANKS)[number]}`;
/** As in FEN: capitals are White's. */
export type Piece = (typeof PIECES)[number];
/** 64 squares in FEN order, a8 first and h1 last. Any arrangement is allowed, legal or not. */
export type Board = readonly (Piece | null)[];

export interface Move {
  from: Square;
  to: Square;
}

export function opposite(colour: Colour): Colour {
  return colour === 'white' ? 'black' : 'white';
}

export function colourName(colour: Colour): string {
  return colour === 'white' ? 'White' : 'Black';
}

export function colourOf(piece: Piece): Colour {
  return piece < 'a' ? 'white' : 'black';
}

export function squareAt(index: number): Square {
  return `${FILES[index % 8]}${RANKS[7 - (index >> 3)]}`;
}

export function indexOfSquare(square: Square): number {
  return (8 - Number(square[1])) * 8 + square.charCodeAt(0) - 'a'.charCodeAt(0);
}
