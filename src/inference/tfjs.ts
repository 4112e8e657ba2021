import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Tensor, io } from '@tensorflow/tfjs-core';
import { INPUT_SHAPES } from '../vision/networks.ts';
import { type LoadedNetwork, loadNetworks } from './networks.ts';
import { type TensorFlow, isUsingGpu, loadTensorFlowBinding } from './tensorflow-binding.ts';
import type { Engine } from './types.ts';

export async function loadBindingEngine(allowGpu: boolean, modelDir: string): Promise<Engine> {
  if (!allowGpu) process.env.CUDA_VISIBLE_DEVICES = '-1';
  process.env.TF_NUM_INTRAOP_THREADS ??= '1';
  process.env.TF_NUM_INTEROP_THREADS ??= '1';
  const tf = loadTensorFlowBinding();
  return { name: 'tfjs-node-gpu', device: isUsingGpu(tf) ? 'cuda' : 'cpu', ...(await loadLayersModels(tf, modelDir)) };
}

export async function loadWasmEngine(modelDir: string): Promise<Engine> {
  const require = createRequire(import.meta.url);
  const tf: TensorFlow = { ...require('@tensorflow/tfjs-core'), ...require('@tensorflow/tfjs-layers') };
  require('@tensorflow/tfjs-backend-wasm');
  if (!(await tf.setBackend('wasm'))) throw new Error("TensorFlow.js's WebAssembly backend did not start.");
  return { name: 'tfjs-wasm', device: 'cpu', ...(await loadLayersModels(tf, modelDir)) };
}

function loadLayersModels(tf: TensorFlow, modelDir: string): Promise<Pick<Engine, 'networks' | 'close'>> {
  return loadNetworks(async (name): Promise<LoadedNetwork> => {
    const json: io.ModelJSON = JSON.parse(await readFile(join(modelDir, `${name}.json`), 'utf8'));
    const model = await tf.loadLayersModel(
      tf.io.fromMemory({
        modelTopology: json.modelTopology,
        weightSpecs: tf.io.getWeightSpecs(json.weightsManifest),
        weightData: new Uint8Array(await readFile(join(modelDir, `${name}.bin`))).buffer,
      }),
    );
    const { height, width, channels } = INPUT_SHAPES[name];
    return {
      async run(inputs, count) {
        const values = inputs.subarray(0, count * height * width * channels);
        return tf.tidy(() => {
          const logits = model.predictOnBatch(tf.tensor4d(values, [count, height, width, channels])) as Tensor;
          return logits.dataSync<'float32'>();
        });
      },
      release: async () => void model.dispose(),
    };
  });
}
