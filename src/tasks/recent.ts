const MAX_KEYS = 10_000;

/** A set that forgets a key after a time, or sooner when it holds too many. */
export class Recent {
  /** Oldest first. */
  readonly #expiries = new Map<string, number>();
  readonly #lifeMs: number;

  constructor(lifeMs: number) {
    this.#lifeMs = lifeMs;
  }

  has(key: string): boolean {
    return (this.#expiries.get(key) ?? 0) > Date.now();
  }

  /** Returns whether the key was new. */
  add(key: string): boolean {
    if (this.has(key)) return false;
    this.#expiries.delete(key);
    this.#expiries.set(key, Date.now() + this.#lifeMs);
    for (const oldest of this.#expiries.keys()) {
      if (this.has(oldest) && this.#expiries.size <= MAX_KEYS) break;
      this.#expiries.delete(oldest);
    }
    return true;
  }
}
