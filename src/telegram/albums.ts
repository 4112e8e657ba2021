import type { Message } from 'telegraf/types';
import { Recent } from '../tasks/recent.ts';
import { pause } from '../tasks/waiting.ts';

/** An album has no end marker: it is complete when nothing has been added for this long. */
const QUIET_MS = 1000;

export class Albums {
  readonly #open = new Map<string, { messages: Map<number, Message>; quietAt: number }>();
  readonly #seen = new Recent(60_000);
  readonly #stopping: AbortSignal;

  constructor(stopping: AbortSignal) {
    this.#stopping = stopping;
  }

  /** Resolves to the whole album for its first message, and to null for the others. */
  async collect(message: Message, albumId: string): Promise<Message[] | null> {
    const key = `${message.chat.id}:${albumId}`;
    const open = this.#open.get(key);
    if (open) {
      open.messages.set(message.message_id, message);
      open.quietAt = Date.now() + QUIET_MS;
    }
    if (open || !this.#seen.add(key)) return null;

    const album = { messages: new Map([[message.message_id, message]]), quietAt: Date.now() + QUIET_MS };
    this.#open.set(key, album);
    while (Date.now() < album.quietAt && !this.#stopping.aborted)
      await pause(album.quietAt - Date.now(), this.#stopping);
    this.#open.delete(key);
    return [...album.messages.values()].sort((a, b) => a.message_id - b.message_id);
  }
}
