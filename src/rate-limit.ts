export interface RateLimit {
  /** How many requests may come at once. */
  burst: number;
  /** The rate that can be kept up. */
  perMinute: number;
}

export interface RateLimiter {
  /** Spends one of the key's tokens and returns 0, or spends nothing and returns the seconds until there is one. */
  take(key: string): number;
}

const MAX_KEYS = 50_000;

/** A token bucket for each key, kept as the time at which it will be full again. */
export function createRateLimiter({ burst, perMinute }: RateLimit, now: () => number = Date.now): RateLimiter {
  const msPerToken = 60_000 / perMinute;
  // Least recently used first.
  const fullAt = new Map<string, number>();

  return {
    take(key: string): number {
      const time = now();
      const debt = Math.max(0, (fullAt.get(key) ?? time) - time);
      const wait = Math.round(debt - (burst - 1) * msPerToken);
      if (wait > 0) return Math.ceil(wait / 1000);

      fullAt.delete(key);
      fullAt.set(key, time + debt + msPerToken);
      for (const [oldest, oldestFullAt] of fullAt) {
        if (oldestFullAt > time && fullAt.size <= MAX_KEYS) break;
        fullAt.delete(oldest);
      }
      return 0;
    },
  };
}
