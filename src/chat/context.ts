import type { Hinter } from '../hints/hints.ts';
import type { Logger } from '../log.ts';
import { MEGABYTE } from '../scanner/settings.ts';
import type { Scanner } from '../scanner/types.ts';
import type { Store } from '../store/store.ts';
import { Gate } from '../tasks/gate.ts';
import { Recent } from '../tasks/recent.ts';
import { Turns } from '../tasks/turns.ts';
import { Allowances } from './allowances.ts';

export interface Services {
  scanner: Scanner;
  store: Store;
  log: Logger;
  /** Null without Stockfish. */
  hinter: Hinter | null;
  maxBytes: number;
}

/** The services, and what the chat remembers only while it runs. */
export interface Context extends Services {
  allowances: Allowances;
  /** Bounds the bytes of pictures between the start of their download and the end of their scan. */
  pictureMemory: Gate;
  /** Orders the work on one answer, message or settings panel. */
  turns: Turns;
  /** Events that have been dealt with, since platforms repeat them. */
  handled: Recent;
  /** Messages that were deleted, perhaps while their scan ran. */
  deleted: Recent;
  /** Chats that refused a reply. Unasked pictures there are left alone for a while. */
  muted: Recent;
}

const MINUTE_MS = 60_000;

/** An unasked picture that is older than this is a backlog, and is skipped. */
export const STALE_MS = 10 * MINUTE_MS;

export function createContext(services: Services): Context {
  return {
    ...services,
    allowances: new Allowances(),
    pictureMemory: new Gate(64 * MEGABYTE, 500),
    turns: new Turns(),
    handled: new Recent(2 * STALE_MS),
    deleted: new Recent(5 * MINUTE_MS),
    muted: new Recent(2 * MINUTE_MS),
  };
}
