/** Maps `count` inputs (NHWC floats) to `count` rows of class logits. */
export type Network = (inputs: Float32Array, count: number) => Promise<Float32Array>;

export const NETWORK_NAMES = ['squares', 'referee', 'coordinates', 'words'] as const;
export type NetworkName = (typeof NETWORK_NAMES)[number];
export type Networks = Record<NetworkName, Network>;

export interface InputShape {
  height: number;
  width: number;
  channels: number;
}

export const INPUT_SHAPES: Record<NetworkName, InputShape> = {
  squares: { height: 32, width: 32, channels: 3 },
  referee: { height: 32, width: 32, channels: 3 },
  coordinates: { height: 24, width: 56, channels: 1 },
  words: { height: 16, width: 80, channels: 1 },
};

/** Runs a network and turns each row of logits into probabilities. */
export async function classify(network: Network, inputs: Float32Array, count: number): Promise<number[][]> {
  if (count === 0) return [];
  const logits = await network(inputs, count);
  const classes = logits.length / count;
  return Array.from({ length: count }, (_, row) => softmax(logits.subarray(row * classes, (row + 1) * classes)));
}

export function softmax(logits: ArrayLike<number>): number[] {
  const top = logits[indexOfLargest(logits)];
  const weights: number[] = [];
  for (let i = 0; i < logits.length; i++) weights.push(Math.exp(logits[i] - top));
  return normalise(weights);
}

export function normalise(weights: number[]): number[] {
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function indexOfLargest(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}
