import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import type { Model } from './model.ts';
import { tf } from './tensorflow.ts';

export interface Progress {
  step: number;
  /** The highest validation accuracy so far. */
  bestAccuracy: number;
}

export function saveCheckpoint(path: string, model: Model, progress: Progress): void {
  const weights = model.state.map((variable) => Float32Array.from(variable.dataSync()));
  // Renaming means that an interrupted run never leaves half a file.
  writeFileSync(`${path}.partial`, serialize({ ...progress, weights }));
  renameSync(`${path}.partial`, path);
}

export function loadCheckpoint(path: string, model: Model): Progress {
  const { weights, ...progress } = deserialize(readFileSync(path)) as Progress & { weights: Float32Array[] };
  tf.tidy(() => model.state.forEach((variable, i) => variable.assign(tf.tensor(weights[i], variable.shape))));
  return progress;
}
