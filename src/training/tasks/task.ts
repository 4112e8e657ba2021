import type { Art } from '../generate/art.ts';
import type { Random } from '../generate/random.ts';
import type { Layer } from '../learn/layers.ts';

export interface Example {
  input: Float32Array;
  label: number;
}

export interface Sources {
  art: Art;
  /** A folder of real labelled squares. */
  real?: string;
  emptyShare: number;
  /** Whether to use the real squares that training leaves out. */
  validation: boolean;
}

/** Everything that differs between the networks. */
export interface Task {
  classes: readonly string[];
  /** A final dense layer to the classes follows these. */
  layers: Layer[];
  steps: number;
  /** Scenes generated for each training step; the rest of a batch is replayed. */
  scenesPerStep: number;
  examples(sources: Sources, seed: number): Promise<Example[]>;
  /** Writes a variation of a stored input to `out` and returns its label. */
  vary(input: Float32Array, label: number, random: Random, out: Float32Array): number;
}

/** Varies a grey input's contrast and adds noise. */
export function varyGrey(
  input: Float32Array,
  label: number,
  random: Random,
  out: Float32Array,
  invert: boolean,
): number {
  const gain = random.between(0.7, 1.25) * (invert ? -1 : 1);
  const noise = random.chance(0.3) ? random.between(0, 0.2) : 0;
  for (let i = 0; i < input.length; i++) out[i] = input[i] * gain + (noise && random.around(noise));
  return label;
}
