import { createRequire } from 'node:module';
import type * as TensorFlowCore from '@tensorflow/tfjs-core';
import type * as TensorFlowLayers from '@tensorflow/tfjs-layers';

export type TensorFlow = typeof TensorFlowCore & typeof TensorFlowLayers;

const BINDING = '@tensorflow/tfjs-node-gpu';
// Unlike `import`, `require` also looks in NODE_PATH.
const require = createRequire(import.meta.url);

export function isTensorFlowBindingInstalled(): boolean {
  try {
    require.resolve(BINDING);
    return true;
  } catch {
    return false;
  }
}

/** Loads tfjs-node-gpu, which makes libtensorflow the active backend. Throws if it is missing or not built. */
export function loadTensorFlowBinding(): TensorFlow {
  // Otherwise the first process takes all of the card's memory.
  process.env.TF_FORCE_GPU_ALLOW_GROWTH ??= 'true';
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  // The binding calls these two, which Node 23 removed.
  const util = require('node:util');
  util.isNullOrUndefined ??= (value: unknown): boolean => value === null || value === undefined;
  util.isArray ??= Array.isArray;
  return require(BINDING);
}

export function isUsingGpu(tf: TensorFlow): boolean {
  return (tf.backend() as { isUsingGpuDevice?: boolean }).isUsingGpuDevice === true;
}
