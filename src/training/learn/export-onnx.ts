import { writeFileSync } from 'node:fs';
import proto, { type onnx as Onnx } from 'onnx-proto';
import type { InputShape } from '../../vision/networks.ts';
import type { FoldedLayer } from './layers.ts';

const { onnx } = proto;
const { FLOAT, INT64 } = onnx.TensorProto.DataType;
const { INTS, STRING } = onnx.AttributeProto.AttributeType;

function ints(name: string, values: number[]): Onnx.IAttributeProto {
  return { name, type: INTS, ints: values };
}

function batchOf(name: string, sizes: number[]): Onnx.IValueInfoProto {
  const dim = [{ dimParam: 'batch' }, ...sizes.map((dimValue) => ({ dimValue }))];
  return { name, type: { tensorType: { elemType: FLOAT, shape: { dim } } } };
}

/** From HWIO to OIHW. */
function reorderKernel(kernel: Float32Array, [height, width, inputs, outputs]: number[]): Float32Array {
  const area = height * width;
  return kernel.map((_, at) => {
    const output = Math.floor(at / (inputs * area));
    const input = Math.floor(at / area) % inputs;
    return kernel[((at % area) * inputs + input) * outputs + output];
  });
}

export function exportOnnx(shape: InputShape, layers: FoldedLayer[], classes: number, path: string): void {
  const node: Onnx.INodeProto[] = [];
  const initializer: Onnx.ITensorProto[] = [];
  const constant = (dataType: number, dims: number[], values: Float32Array | BigInt64Array): string => {
    const name = `constant${initializer.length}`;
    initializer.push({ name, dataType, dims, rawData: new Uint8Array(values.buffer) });
    return name;
  };
  const apply = (opType: string, attribute: Onnx.IAttributeProto[] = [], ...operands: string[]): void => {
    const input = [node.at(-1)?.output?.[0] ?? 'input', ...operands];
    node.push({ opType, attribute, input, output: [opType === 'Flatten' ? 'logits' : `value${node.length}`] });
  };

  apply('Transpose', [ints('perm', [0, 3, 1, 2])]);
  for (const layer of layers) {
    if (layer.kind === 'max') apply('GlobalMaxPool');
    else if (layer.kind === 'flatten') {
      apply('Transpose', [ints('perm', [0, 2, 3, 1])]);
      apply('Reshape', [], constant(INT64, [4], BigInt64Array.from([-1, layer.length, 1, 1], BigInt)));
    } else {
      const [height, width, inputs, outputs] = layer.shape;
      apply(
        'Conv',
        [
          ints('strides', [layer.stride, layer.stride]),
          { name: 'auto_pad', type: STRING, s: Buffer.from('SAME_UPPER') },
        ],
        constant(FLOAT, [outputs, inputs, height, width], reorderKernel(layer.kernel, layer.shape)),
        constant(FLOAT, [outputs], layer.bias),
      );
      if (layer.relu) apply('Relu');
    }
  }
  apply('Flatten');

  const input = [batchOf('input', [shape.height, shape.width, shape.channels])];
  const graph = { name: 'network', node, initializer, input, output: [batchOf('logits', [classes])] };
  const model = { irVersion: 8, producerName: 'fenlens', opsetImport: [{ version: 17 }], graph };
  writeFileSync(path, onnx.ModelProto.encode(model).finish());
}
