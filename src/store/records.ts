import type { ScannedBoard } from '../scanner/types.ts';

// These shapes are on disk. A change to them needs a new format version: see database.ts.

export const SCANNING_MODES = ['automatic', 'request', 'off'] as const;
export const HINT_MODES = ['on', 'off'] as const;

export interface Settings {
  scanning: (typeof SCANNING_MODES)[number];
  hints: (typeof HINT_MODES)[number];
}

/** A server or chat as one bot knows it. Message ids mean nothing to another bot. */
export interface Space {
  bot: string;
  space: string;
}

export type KeptBoard = Pick<
  ScannedBoard,
  'fen' | 'bottom' | 'bottomBasis' | 'turnBasis' | 'overruled' | 'lastMove' | 'uncertain'
>;

/** What a reply shows. */
export interface Content {
  boards: KeptBoard[];
  shown: number;
  /** Our own remarks on the scan, never a user's words. */
  notes: string[];
  spoiler: boolean;
}

/** Messages are named `chat:id`. */
export interface Answer extends Space {
  id: string;
  /** The message or command that it answers, which never gets a second one. */
  request: string | null;
  /** The message with the picture, whose deletion takes the reply along. */
  source: string | null;
  /** Null until the platform confirms it. */
  reply: string | null;
  owners: string[];
  /** Null once the reply is deleted. */
  content: Content | null;
}
