import type { Random } from '../generate/random.ts';
import type { Example } from '../tasks/task.ts';

/** Examples with their inputs in hundredths, a quarter of the size of floats. */
export interface PackedExamples {
  inputs: Int8Array;
  labels: Uint8Array;
}

export function pack(examples: Example[]): PackedExamples {
  const length = examples[0].input.length;
  const inputs = new Int8Array(examples.length * length);
  examples.forEach(({ input }, index) => {
    for (let i = 0; i < length; i++)
      inputs[index * length + i] = Math.max(-127, Math.min(127, Math.round(input[i] * 100)));
  });
  return { inputs, labels: Uint8Array.from(examples, (example) => example.label) };
}

export function unpack(inputs: Int8Array, out: Float32Array = new Float32Array(inputs.length)): Float32Array {
  for (let i = 0; i < inputs.length; i++) out[i] = inputs[i] * 0.01;
  return out;
}

const CAPACITY = 300_000;

/** The most recent examples, shuffled across boards. New ones and those still read wrongly come up most. */
export class Replay {
  private readonly inputs: Int8Array;
  private readonly labels = new Uint8Array(CAPACITY);
  private readonly priorities = new Float32Array(CAPACITY);
  private readonly showings = new Uint8Array(CAPACITY);
  private added = 0;

  constructor(private readonly length: number) {
    this.inputs = new Int8Array(CAPACITY * length);
  }

  add({ inputs, labels }: PackedExamples): void {
    labels.forEach((label, index) => {
      const slot = this.added++ % CAPACITY;
      this.inputs.set(inputs.subarray(index * this.length, (index + 1) * this.length), slot * this.length);
      this.labels[slot] = label;
      this.priorities[slot] = 1;
      this.showings[slot] = 0;
    });
  }

  draw(random: Random, out: Float32Array): { slot: number; label: number } {
    let slot: number;
    do slot = random.below(Math.min(this.added, CAPACITY));
    while (!random.chance(this.priorities[slot]));
    unpack(this.inputs.subarray(slot * this.length, (slot + 1) * this.length), out);
    return { slot, label: this.labels[slot] };
  }

  /**
   * `error` is the probability that went to wrong classes, and `easy` the priority of an example with none. Patience
   * runs out, as some examples are illegible.
   */
  report(slot: number, error: number, easy: number): void {
    this.showings[slot] = Math.min(255, this.showings[slot] + 1);
    const patience = 1 / (1 + (this.showings[slot] / 7) ** 2);
    this.priorities[slot] = easy + (1 - easy) * patience * Math.min(1, Math.max(0, error - 0.012) * 8);
  }
}
