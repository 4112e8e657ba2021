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
