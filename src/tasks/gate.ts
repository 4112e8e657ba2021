interface Waiter {
  weight: number;
  urgent: boolean;
  enter(): void;
}

/** Lets jobs run while their weights fit a capacity. The rest wait in order, urgent ones first. */
export class Gate {
  readonly #waiting: Waiter[] = [];
  readonly #capacity: number;
  readonly #maxWaiting: number;
  #load = 0;

  constructor(capacity: number, maxWaiting: number) {
    this.#capacity = capacity;
    this.#maxWaiting = maxWaiting;
  }

  /** Callers refuse new work while this is true. */
  get isFull(): boolean {
    return this.#waiting.length >= this.#maxWaiting;
  }

  async run<Result>(job: () => Promise<Result>, { weight = 1, urgent = false } = {}): Promise<Result> {
    await new Promise<void>((enter) => {
      const place = urgent ? this.#waiting.findLastIndex((waiter) => waiter.urgent) + 1 : this.#waiting.length;
      this.#waiting.splice(place, 0, { weight, urgent, enter });
      this.#admit();
    });
    try {
      return await job();
    } finally {
      this.#load -= weight;
      this.#admit();
    }
  }

  #admit(): void {
    // A job that is heavier than the whole capacity runs alone.
    while (this.#waiting.length > 0 && (this.#load === 0 || this.#load + this.#waiting[0].weight <= this.#capacity)) {
      const waiter = this.#waiting.shift()!;
      this.#load += waiter.weight;
      waiter.enter();
    }
  }
}
