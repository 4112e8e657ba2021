import proto from 'onnx-proto';
import { loadOnnxRuntime } from '../../src/inference/onnx.ts';

const { onnx } = proto;
const { FLOAT } = onnx.TensorProto.DataType;
const TILES = [64, 3, 50, 50];

/** One 64-tile pass of the original Chess Scanner's network, on one thread. Its weights are random: it is only timed. */
export async function loadOriginalNetwork(): Promise<() => Promise<unknown>> {
  const random = (dims: number[]) =>
    new Float32Array(dims.reduce((a, b) => a * b)).map(() => (Math.random() - 0.5) / 10);
  const layers: [string, number[]?][] = [
    ...[
      [32, 3],
      [32, 32],
      [64, 32],
      [128, 64],
    ].flatMap((channels): [string, number[]?][] => [['Conv', [...channels, 3, 3]], ['Relu']]),
    ['Flatten'],
    ['MatMul', [128 * 42 * 42, 256]],
    ['Relu'],
    ['MatMul', [256, 13]],
  ];
  const value = (index: number) => ({ name: `value${index}`, type: { tensorType: { elemType: FLOAT } } });
  const graph = {
    name: 'original',
    node: layers.map(([opType, dims], index) => ({
      opType,
      input: [`value${index}`, ...(dims ? [`weights${index}`] : [])],
      output: [`value${index + 1}`],
    })),
    initializer: layers.flatMap(([, dims], index) =>
      dims ? [{ name: `weights${index}`, dataType: FLOAT, dims, rawData: new Uint8Array(random(dims).buffer) }] : [],
    ),
    input: [
      {
        name: 'value0',
        type: { tensorType: { elemType: FLOAT, shape: { dim: TILES.map((dimValue) => ({ dimValue })) } } },
      },
    ],
    output: [value(layers.length)],
  };
  const model = onnx.ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 17 }], graph }).finish();

  const { InferenceSession, Tensor } = loadOnnxRuntime();
  const session = await InferenceSession.create(model, { intraOpNumThreads: 1, interOpNumThreads: 1 });
  const tiles = new Tensor(random(TILES), TILES);
  return () => session.run({ value0: tiles });
}
