import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as OnnxRuntime from 'onnxruntime-node';
import { INPUT_SHAPES } from '../vision/networks.ts';
import { loadNetworks } from './networks.ts';
import type { Engine } from './types.ts';

/** Throws where the optional package is missing or has no binary for the platform. */
export function loadOnnxRuntime(): typeof OnnxRuntime {
  // Its Linux library contains a telemetry uploader.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  return createRequire(import.meta.url)('onnxruntime-node');
}

export async function loadOnnxEngine(device: Engine['device'], modelDir: string): Promise<Engine> {
  const { InferenceSession, Tensor } = loadOnnxRuntime();
  const options: OnnxRuntime.InferenceSession.SessionOptions = {
    executionProviders: [device],
    // Scans run side by side in workers, which beats splitting one small network among threads.
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    // DirectML does not support memory patterns.
    enableMemPattern: device !== 'dml',
    // Each network's arena would keep the memory of its largest batch.
    enableCpuMemArena: false,
    logSeverityLevel: 3,
    // Otherwise whatever a GPU provider declines runs on the CPU without a word.
    extra: { session: { disable_cpu_ep_fallback: device === 'cpu' ? '0' : '1' } },
  };

  const networks = await loadNetworks(async (name) => {
    const session = await InferenceSession.create(join(modelDir, `${name}.onnx`), options);
    const { height, width, channels } = INPUT_SHAPES[name];
    return {
      async run(inputs, count) {
        const values = inputs.subarray(0, count * height * width * channels);
        const { logits } = await session.run({ input: new Tensor(values, [count, height, width, channels]) });
        return logits.data as Float32Array;
      },
      release: () => session.release(),
    };
  });
  return { name: 'onnx', device, ...networks };
}
