/** A seeded stream of random choices (Mulberry32). */
export class Random {
  private state: number;

  constructor(seed: number) {
    // Neighbouring seeds must not give overlapping streams.
    this.state = Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d) ^ 0x297a2d39;
  }

  next(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  /** Within `reach` of zero, and more often near it. */
  around(reach: number): number {
    return (this.next() - this.next()) * reach;
  }

  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  weighted<T extends { weight: number }>(items: readonly T[]): T {
    let remaining = this.next() * items.reduce((sum, item) => sum + item.weight, 0);
    return items.find((item) => (remaining -= item.weight) < 0) ?? items[0];
  }

  /** A CSS colour of any hue, with lightness in percent. */
  colour(darkest = 0, lightest = 100, alpha = 1): string {
    const saturation = Math.round(this.next() ** 1.5 * 100);
    return `hsla(${this.below(360)},${saturation}%,${Math.round(this.between(darkest, lightest))}%,${alpha.toFixed(2)})`;
  }
}

export function grey(level: number, alpha = 1): string {
  const value = Math.round(level);
  return `rgba(${value},${value},${value},${alpha.toFixed(2)})`;
}
