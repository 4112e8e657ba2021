import type { Tensor, Tensor2D, Tensor4D, Variable } from '@tensorflow/tfjs-core';
import type { InputShape } from '../../vision/networks.ts';
import type { FoldedLayer, Layer } from './layers.ts';
import { NORMALISATION_EPSILON, normaliseAndRectify, tf } from './tensorflow.ts';

interface Block {
  kind: 'conv';
  stride: number;
  kernel: Variable;
  scale: Variable;
  offset: Variable;
  mean: Variable;
  variance: Variable;
}

type Stage = Block | Exclude<FoldedLayer, { kind: 'conv' }>;

function reshapeStage(x: Tensor4D, stage: Exclude<Stage, Block>): Tensor4D {
  return stage.kind === 'max'
    ? tf.maxPool(x, [stage.height, stage.width], 1, 'valid')
    : tf.reshape(x, [-1, 1, 1, stage.length]);
}

/** A network in training. */
export class Model {
  private readonly stages: Stage[];
  private readonly head: { kernel: Variable; bias: Variable };
  /** Kernels that a normalisation follows, so that only their direction matters. */
  readonly kernels: Variable[];
  readonly otherWeights: Variable[];
  readonly state: Variable[];

  constructor({ height, width, channels }: InputShape, layers: Layer[], classes: number) {
    const randomKernel = (shape: number[], seed: number, gain: number): Variable =>
      tf.variable(tf.randomNormal(shape, 0, gain / Math.sqrt(shape[0] * shape[1] * shape[2]), 'float32', seed + 1));
    this.stages = layers.map((layer, index): Stage => {
      if (layer.kind !== 'conv') {
        if (layer.kind === 'flatten') channels *= height * width;
        const stage: Stage =
          layer.kind === 'max' ? { kind: 'max', height, width } : { kind: 'flatten', length: channels };
        height = width = 1;
        return stage;
      }
      const { size, filters, stride } = layer;
      const kernel = randomKernel([size, size, channels, filters], index, 1);
      [height, width, channels] = [Math.ceil(height / stride), Math.ceil(width / stride), filters];
      const [scale, offset, mean, variance] = [1, 0, 0, 1].map((value) => tf.variable(tf.fill([filters], value)));
      return { kind: 'conv', stride, kernel, scale, offset, mean, variance };
    });
    this.head = { kernel: randomKernel([1, 1, channels, classes], 99, 0.3), bias: tf.variable(tf.zeros([classes])) };
    const blocks = this.stages.filter((stage) => stage.kind === 'conv');
    this.kernels = blocks.map((block) => block.kernel);
    this.otherWeights = [...blocks.flatMap((block) => [block.scale, block.offset]), this.head.kernel, this.head.bias];
    this.state = [...this.kernels, ...this.otherWeights, ...blocks.flatMap((block) => [block.mean, block.variance])];
  }

  /** With the batch's own statistics, which it also folds into the running ones. */
  trainingLogits(inputs: Tensor4D): Tensor2D {
    const track = (running: Variable, seen: Tensor): void =>
      running.assign(tf.add(tf.mul(running, 0.98), tf.mul(seen, 0.02)));
    const features = this.stages.reduce((x, stage) => {
      if (stage.kind !== 'conv') return reshapeStage(x, stage);
      const convolved = tf.conv2d(x, stage.kernel as Tensor4D, stage.stride, 'same');
      return normaliseAndRectify(convolved, stage.scale, stage.offset, (mean, variance) => {
        track(stage.mean, mean);
        track(stage.variance, variance);
      }) as Tensor4D;
    }, inputs);
    const logits = tf.add(tf.conv2d(features, this.head.kernel as Tensor4D, 1, 'same'), this.head.bias);
    return tf.reshape(logits, [inputs.shape[0], -1]);
  }

  fold(): FoldedLayer[] {
    const conv = (kernel: Tensor, bias: Tensor, stride: number, relu: boolean): FoldedLayer => ({
      kind: 'conv',
      shape: kernel.shape,
      stride,
      relu,
      kernel: Float32Array.from(kernel.dataSync()),
      bias: Float32Array.from(bias.dataSync()),
    });
    const folded: FoldedLayer[] = [];
    tf.tidy(() => {
      for (const stage of this.stages) {
        if (stage.kind !== 'conv') folded.push(stage);
        else {
          const gain = tf.div(stage.scale, tf.sqrt(tf.add(stage.variance, NORMALISATION_EPSILON)));
          folded.push(
            conv(tf.mul(stage.kernel, gain), tf.sub(stage.offset, tf.mul(stage.mean, gain)), stage.stride, true),
          );
        }
      }
    });
    return [...folded, conv(this.head.kernel, this.head.bias, 1, false)];
  }
}
