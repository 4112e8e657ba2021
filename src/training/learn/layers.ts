export type Layer =
  /** Padded to keep its size, and followed by batch normalisation and ReLU. */
  | { kind: 'conv'; filters: number; size: number; stride: number }
  /** Each channel's largest value anywhere. */
  | { kind: 'max' }
  /** To one pixel with many channels, so that a 1×1 convolution is a dense layer. */
  | { kind: 'flatten' };

/** A layer as scanning runs it, with its normalisation folded into the weights. Kernels are HWIO. */
export type FoldedLayer =
  | { kind: 'conv'; shape: number[]; stride: number; kernel: Float32Array; bias: Float32Array; relu: boolean }
  | { kind: 'max'; height: number; width: number }
  | { kind: 'flatten'; length: number };
