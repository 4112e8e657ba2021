import type { BotConfig } from '../config.ts';
import type { Logger } from '../log.ts';
import type { Chat } from './chat.ts';

export interface BotStatus {
  ok: boolean;
  detail: string;
}

export interface AdapterOptions extends BotConfig {
  chat: Chat;
  log: Logger;
  maxBytes: number;
  /** Takes charge of work in the background: logs its failure, and waits for it when stopping. */
  track(work: Promise<unknown>): void;
  /** Aborts when the adapter must take no more events. */
  stopping: AbortSignal;
  /** Aborts when the work in hand has had its time. */
  abandoned: AbortSignal;
  report(status: BotStatus): void;
}

/** Connects and stays connected. Resolves once it has stopped, or has given up and reported why. */
export type Adapter = (options: AdapterOptions) => Promise<void>;
