/** Maps `count` inputs (NHWC floats) to `count` rows of class logits. */
export type Network = (inputs: Float32Array, count: number) => Promise<Float32Array>;

export const NETWORK_NAMES = ['squares', 'coordinates', 'words'] as const;
export type NetworkName = (typeof NETWORK_NAMES)[number];
export type Networks = Record<NetworkName, Network>;

export interface InputShape {
  height: number;
  width: number;
  channels: number;
}

export const INPUT_SHAPES: Record<NetworkName, InputShape> = {
  squares: { height: 32, width: 32, channels: 3 },
  coordinates: { height: 40, width: 40, channels: 1 },
  words: { height: 16, width: 48, channels: 1 },
};
