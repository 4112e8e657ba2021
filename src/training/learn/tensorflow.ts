import type * as Core from '@tensorflow/tfjs-core';
import { loadTensorFlowBinding, type TensorFlow } from '../../inference/tensorflow-binding.ts';

export const tf: TensorFlow = loadTensorFlowBinding();

interface Attribute {
  name: string;
  type: number;
  value: string | number | boolean;
}

interface NativeBackend {
  binding: Record<string, number>;
  executeMultipleOutputs(op: string, attributes: Attribute[], inputs: Core.Tensor[], outputs: number): Core.Tensor[];
}

export const NORMALISATION_EPSILON = 1e-3;

const backend = tf.backend() as unknown as NativeBackend;
const FLOAT: Attribute = { name: 'T', type: backend.binding.TF_ATTR_TYPE, value: backend.binding.TF_FLOAT };
const NORMALISATION: Attribute[] = [
  FLOAT,
  { name: 'epsilon', type: backend.binding.TF_ATTR_FLOAT, value: NORMALISATION_EPSILON },
  { name: 'data_format', type: backend.binding.TF_ATTR_STRING, value: 'NHWC' },
  { name: 'is_training', type: backend.binding.TF_ATTR_BOOL, value: true },
];

/**
 * Batch normalisation and ReLU through TensorFlow's fused kernels. TensorFlow.js builds both gradients from many
 * small operations, which costs as much as the convolutions do.
 */
export function normaliseAndRectify(
  input: Core.Tensor,
  scale: Core.Tensor,
  offset: Core.Tensor,
  onMoments: (mean: Core.Tensor, variance: Core.Tensor) => void,
): Core.Tensor {
  return tf.customGrad((...args) => {
    const none = tf.zeros([0]);
    const [normalised, mean, variance, ...reserved] = backend.executeMultipleOutputs(
      'FusedBatchNorm',
      NORMALISATION,
      [input, scale, offset, none, none],
      5,
    );
    onMoments(mean, variance);
    const value = tf.relu(normalised);
    (args[3] as Core.GradSaveFunc)([input, value, ...reserved]);
    const gradFunc = (gradient: Core.Tensor, [x, y, ...moments]: Core.Tensor[]): Core.Tensor[] => {
      const [passed] = backend.executeMultipleOutputs('ReluGrad', [FLOAT], [gradient, y], 1);
      return backend
        .executeMultipleOutputs('FusedBatchNormGrad', NORMALISATION, [passed, x, scale, ...moments], 5)
        .slice(0, 3);
    };
    return { value, gradFunc };
  })(input, scale, offset);
}
