import type { APIGatewayBotInfo, APIGatewaySessionStartLimit, IIdentifyThrottler } from 'discord.js';
import { Routes, SimpleIdentifyThrottler } from 'discord.js';
import type { AdapterOptions } from '../chat/adapter.ts';
import { backOff, pause } from '../tasks/waiting.ts';
import type { DiscordApi } from './api.ts';

const RESERVE_SHARE = 0.1;

/**
 * Discord resets the token when a day's logins run out. Once half are gone, the rest are spread over the time that is
 * left, and the last tenth is never used. Discord keeps the count, so this holds across restarts.
 */
export function findLoginDelay({ total, remaining, reset_after: resetAfter }: APIGatewaySessionStartLimit): number {
  if (remaining > total / 2) return 0;
  return Math.ceil(resetAfter / Math.max(1, remaining - total * RESERVE_SHARE));
}

/** discord.js asks it before every login, those of its own reconnections included. */
export function createLoginThrottler(
  api: DiscordApi,
  { report }: AdapterOptions,
  maxConcurrency: number,
): IIdentifyThrottler {
  const spacing = new SimpleIdentifyThrottler(maxConcurrency);
  // Kept across connections: Discord may close one that waits, and the next must not start the wait afresh.
  let allowedAt: number | null = null;

  const readLimit = async (signal: AbortSignal): Promise<APIGatewaySessionStartLimit> => {
    // It rejects only when aborted, because the library logs in regardless after any other error.
    for (let failures = 1; ; failures++) {
      signal.throwIfAborted();
      const info = await api.call<APIGatewayBotInfo>('get', Routes.gatewayBot()).catch(() => null);
      if (info) return info.session_start_limit;
      await pause(backOff(failures), signal);
    }
  };

  return {
    async waitForIdentify(shardId, signal) {
      await spacing.waitForIdentify(shardId, signal);
      const limit = await readLimit(signal);
      allowedAt = Math.min(allowedAt ?? Infinity, Date.now() + findLoginDelay(limit));
      const delay = allowedAt - Date.now();
      if (delay > 0) {
        const until = new Date(allowedAt).toISOString();
        report({
          ok: false,
          detail: `only ${limit.remaining} of today's logins are left, so the next waits until ${until}`,
        });
        await pause(delay, signal);
      }
      signal.throwIfAborted();
      allowedAt = null;
    },
  };
}
