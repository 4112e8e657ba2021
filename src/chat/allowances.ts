import { createRateLimiter } from '../rate-limit.ts';
import type { ChatEvent } from './events.ts';

/** How much each user and chat may ask. One user's allowance is well below a chat's, so nobody can use up a chat's. */
export class Allowances {
  readonly #sharedMessages = createRateLimiter({ burst: 20, perMinute: 12 });
  readonly #privateMessages = createRateLimiter({ burst: 60, perMinute: 30 });
  readonly #chatMessages = createRateLimiter({ burst: 100, perMinute: 60 });
  readonly #presses = createRateLimiter({ burst: 60, perMinute: 40 });
  readonly #hints = createRateLimiter({ burst: 4, perMinute: 12 });
  readonly #warnings = createRateLimiter({ burst: 1, perMinute: 1 });
  readonly #chatWarnings = createRateLimiter({ burst: 3, perMinute: 3 });

  /** Each `take` returns 0, or the seconds to wait. */
  takeMessage(event: ChatEvent): number {
    const messages = event.place.isPrivate ? this.#privateMessages : this.#sharedMessages;
    return messages.take(nameUser(event)) || this.#chatMessages.take(nameChat(event));
  }

  takePress(event: ChatEvent): number {
    return this.#presses.take(nameUser(event));
  }

  takeHint(event: ChatEvent): number {
    return this.#hints.take(nameUser(event));
  }

  /** Answering every message of a flood would be a flood of our own. */
  takeWarning(event: ChatEvent): number {
    return this.#warnings.take(nameUser(event)) || this.#chatWarnings.take(nameChat(event));
  }
}

export function nameUser({ place, actor }: ChatEvent): string {
  return `${place.bot}/${actor.id}`;
}

export function nameChat({ place }: ChatEvent): string {
  return `${place.bot}/${place.chat}`;
}
