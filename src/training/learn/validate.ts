import type { Tensor } from '@tensorflow/tfjs-core';
import type { LayersModel } from '@tensorflow/tfjs-layers';
import type { InputShape } from '../../vision/networks.ts';
import { unpack, type PackedExamples } from './replay.ts';
import { tf } from './tensorflow.ts';

export interface Validation {
  loss: number;
  accuracy: number;
  /** Counts by true class, then by class read. */
  confusion: number[][];
}

export function validate(model: LayersModel, shape: InputShape, classes: number, examples: PackedExamples): Validation {
  const { inputs, labels } = examples;
  const length = inputs.length / labels.length;
  const confusion = Array.from({ length: classes }, () => Array<number>(classes).fill(0));
  let loss = 0;
  for (let first = 0; first < labels.length; first += 256) {
    const batch = unpack(inputs.subarray(first * length, (first + 256) * length));
    const rows = tf.tidy(() => {
      const input = tf.tensor(batch, [batch.length / length, shape.height, shape.width, shape.channels]);
      return tf.softmax(model.predictOnBatch(input) as Tensor).arraySync() as number[][];
    });
    rows.forEach((row, index) => {
      confusion[labels[first + index]][row.indexOf(Math.max(...row))]++;
      loss -= Math.log(row[labels[first + index]] + 1e-9);
    });
  }
  const right = confusion.reduce((sum, row, label) => sum + row[label], 0);
  return { loss: loss / labels.length, accuracy: right / labels.length, confusion };
}
