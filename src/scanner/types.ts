import type { Colour, Move, Square } from '../position/board.ts';

export interface ScanHints {
  /** Sets both `bottom` and `turn`, but yields one of the two where the picture clearly contradicts it. */
  side?: Colour;
  /** The colour at the bottom of the picture. Always obeyed. */
  bottom?: Colour;
  /** The side to move. Always obeyed. */
  turn?: Colour;
  /** The side to move according to words sent with the picture. Among several boards, a board's own marker beats it. */
  captionTurn?: Colour;
}

export interface ScanOptions extends ScanHints {
  /** Asked-for scans (the default) leave the queue before automatic ones. */
  priority?: 'asked' | 'automatic';
  /** Whose scan this is. The queue takes turns among owners. */
  owner?: string;
}

export const BOTTOM_BASES = ['given', 'coordinates', 'last-move', 'position', 'convention'] as const;
export const TURN_BASES = ['given', 'caption', 'check', 'last-move', 'printed', 'start', 'guess'] as const;
/** What the way up rests on. `convention` means that nothing showed it, so White's view is assumed. */
export type BottomBasis = (typeof BOTTOM_BASES)[number];
/** What the side to move rests on. `printed` is a marker or words beside the diagram; `start` is the starting position. */
export type TurnBasis = (typeof TURN_BASES)[number];

export type Point = [x: number, y: number];

export interface ScannedBoard {
  /** All six fields. */
  fen: string;
  bottom: Colour;
  bottomBasis: BottomBasis;
  turn: Colour;
  turnBasis: TurnBasis;
  /** The half of the `side` hint that the picture contradicted, if any. */
  overruled: 'bottom' | 'turn' | null;
  lastMove: Move | null;
  /** Squares to check. Each keeps its best reading in `fen`. */
  uncertain: Square[];
  /** Why the position is illegal, a sentence each. */
  problems: string[];
  /** In the picture's pixels, clockwise from the upright diagram's top left. */
  corners: [Point, Point, Point, Point];
  /** The analysis board, or the editor when the position is illegal. */
  lichess: string;
}

export interface ScanResult {
  /** From the file's bytes to the result, decoding included, queueing excluded. */
  ms: number;
  /** The picture's size once turned upright. */
  width: number;
  height: number;
  /** The most prominent first; boards of like size in reading order. */
  boards: ScannedBoard[];
  /** How many further boards were seen and left out. */
  omitted: number;
  /** Sentences for the user, such as that only an animation's first frame was read. */
  notes: string[];
}

export interface ScannerInfo {
  engine: string;
  device: string;
}

export interface Scanner {
  /** Rejects with a `ScanError` whose message can be shown to the user. */
  scan(bytes: Uint8Array, options?: ScanOptions): Promise<ScanResult>;
  info(): Promise<ScannerInfo>;
  /** Finishes the scans in hand, then frees everything. */
  close(): Promise<void>;
}
