import type { Message } from 'telegraf/types';
import { Recent } from '../tasks/recent.ts';
import { pause } from '../tasks/waiting.ts';

/** An album has no end marker: it is complete when nothing has been added for this long. */
const QUIET_MS = 1000;

export class Albums {
  readonly #open = new Map<string, Message[]>();
  readonly #seen = new Recent(60_000);
  readonly #stopping: AbortSignal;

  constructor(stopping: AbortSignal) {
    this.#stopping = stopping;
  }

  /** Resolves to the whole album for its first message, and to null for the others. */
  async collect(message: Message, albumId: string): Promise<Message[] | null> {
    const key = `${message.chat.id}:${albumId}`;
    const open = this.#open.get(key);
    if (open?.every(({ message_id: id }) => id !== message.message_id)) open.push(message);
    if (open || !this.#seen.add(key)) return null;

    const album = [message];
    this.#open.set(key, album);
    for (let known = 0; known < album.length;) {
      known = album.length;
      await pause(QUIET_MS, this.#stopping);
    }
    this.#open.delete(key);
    return album.toSorted((a, b) => a.message_id - b.message_id);
  }
}
