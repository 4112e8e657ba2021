import type { NamedTensorMap, Tensor, Tensor2D, Variable } from '@tensorflow/tfjs-core';
import type { Model } from './model.ts';
import { tf } from './tensorflow.ts';

const KERNEL_RATE = 0.02;
const OTHER_RATE = 0.002;
const MOMENTUM = 0.9;

function lengthOf(tensor: Tensor): number {
  return Math.sqrt(tf.sum(tf.square(tensor)).dataSync()[0]) + 1e-12;
}

/** Evens out a matrix's singular values, by Newton-Schulz iteration with the coefficients published for Muon. */
function orthogonalise(matrix: Tensor2D): Tensor2D {
  let x: Tensor2D = tf.mul(matrix, 1 / lengthOf(matrix));
  for (let round = 0; round < 4; round++) {
    const gram = tf.matMul(x, x, true, false);
    x = tf.add(tf.mul(x, 3.4445), tf.matMul(x, tf.add(tf.mul(gram, -4.775), tf.mul(tf.matMul(gram, gram), 2.0315))));
  }
  return x;
}

/** Muon for the kernels, which are held at a fixed length, and RMSProp with momentum for the rest. */
export class Optimiser {
  private readonly velocities: Variable[];
  private readonly moments: { first: Float32Array; second: Float32Array }[];

  constructor(private readonly model: Model) {
    this.velocities = model.kernels.map((kernel) => tf.variable(tf.zerosLike(kernel)));
    this.moments = model.otherWeights.map(({ size }) => ({
      first: new Float32Array(size),
      second: new Float32Array(size).fill(1e-4),
    }));
  }

  /** `rate` is the share of the full learning rate. */
  step(gradients: NamedTensorMap, rate: number): void {
    this.model.kernels.forEach((kernel, index) => {
      const filters = kernel.shape[3] as number;
      const gradient = gradients[kernel.name];
      const velocity = this.velocities[index];
      velocity.assign(tf.add(tf.mul(velocity, MOMENTUM), gradient));
      const direction = orthogonalise(tf.reshape(tf.add(tf.mul(velocity, MOMENTUM), gradient), [-1, filters]));
      const rescaled = tf.mul(kernel, Math.sqrt(filters) / lengthOf(kernel));
      kernel.assign(tf.sub(rescaled, tf.mul(tf.reshape(direction, kernel.shape), KERNEL_RATE * rate)));
    });
    // These are so small that a loop beats calls into TensorFlow.
    this.model.otherWeights.forEach((weight, index) => {
      const gradient = gradients[weight.name].dataSync();
      const { first, second } = this.moments[index];
      const values = Float32Array.from(weight.dataSync());
      for (let i = 0; i < values.length; i++) {
        first[i] += (1 - MOMENTUM) * (gradient[i] - first[i]);
        second[i] += 0.01 * (gradient[i] ** 2 - second[i]);
        values[i] -= OTHER_RATE * rate * (first[i] / (Math.sqrt(second[i]) + 1e-8) + 0.01 * values[i]);
      }
      weight.assign(tf.tensor(values, weight.shape));
    });
  }
}
