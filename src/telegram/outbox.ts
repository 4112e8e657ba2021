import { DeliveryError } from '../chat/events.ts';
import { type RateLimiter, createRateLimiter } from '../rate-limit.ts';
import { Turns } from '../tasks/turns.ts';
import { pause } from '../tasks/waiting.ts';
import type { Call, TelegramApi } from './api.ts';

/** A chat that asks for more than Telegram lets us send must not build an endless queue. */
const MAX_WAIT_MS = 2 * 60_000;

/** Sends and edits at Telegram's pace, in order within each chat. Telegram allows short bursts. */
export class Outbox {
  readonly #turns = new Turns();
  readonly #eachChat = createRateLimiter({ burst: 10, perMinute: 60 });
  readonly #eachGroup = createRateLimiter({ burst: 20, perMinute: 20 });
  readonly #overall = createRateLimiter({ burst: 30, perMinute: 30 * 60 });
  readonly #api: TelegramApi;
  readonly #abandoned: AbortSignal;

  constructor(api: TelegramApi, abandoned: AbortSignal) {
    this.#api = api;
    this.#abandoned = abandoned;
  }

  send<Result>(chatId: number, call: Call): Promise<Result> {
    const chat = String(chatId);
    const latest = Date.now() + MAX_WAIT_MS;
    const wait = async (limiter: RateLimiter, key: string): Promise<void> => {
      for (;;) {
        if (this.#abandoned.aborted || Date.now() > latest)
          throw new DeliveryError('unconfirmed', 'the chat is too busy');
        const seconds = limiter.take(key);
        if (seconds === 0) return;
        await pause(seconds * 1000, this.#abandoned);
      }
    };
    return this.#turns.run(chat, async () => {
      // Groups and channels have negative ids.
      if (chatId < 0) await wait(this.#eachGroup, chat);
      await wait(this.#eachChat, chat);
      await wait(this.#overall, '');
      return this.#api.call<Result>({ ...call, fields: { chat_id: chatId, ...call.fields } });
    });
  }
}
