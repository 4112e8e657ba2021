import { MODEL_DIR } from '../assets.ts';
import { loadOnnxEngine, loadOnnxRuntime } from './onnx.ts';
import { isTensorFlowBindingInstalled } from './tensorflow-binding.ts';
import { loadBindingEngine, loadWasmEngine } from './tfjs.ts';
import type { Engine, EngineOptions } from './types.ts';

const PLATFORM_GPU: Partial<Record<NodeJS.Platform, Engine['device']>> = { win32: 'dml', darwin: 'coreml' };

/** Starts the engine asked for, or the best one here. A GPU that was asked for is used, or this rejects. */
export async function loadEngine(options: EngineOptions = {}): Promise<Engine> {
  const { engine = 'auto', device = 'auto', modelDir = MODEL_DIR } = options;
  try {
    return await chooseEngine({ engine, device, modelDir });
  } catch (cause) {
    const advice = wantsGpu(device) ? ' Install its drivers, or set FENLENS_DEVICE=cpu.' : '';
    const what = wantsGpu(device) ? `No usable GPU for device "${device}"` : 'The model could not be started';
    throw new Error(`${what} with engine "${engine}".${advice}`, { cause });
  }
}

async function chooseEngine({ engine, device, modelDir }: Required<EngineOptions>): Promise<Engine> {
  if (engine === 'tfjs') return loadTensorFlowEngine(device, modelDir);

  if (engine === 'auto' && ['auto', 'gpu', 'cuda'].includes(device) && isTensorFlowBindingInstalled()) {
    const onGpu = await loadTensorFlowEngine('gpu', modelDir).catch(() => null);
    if (onGpu) return onGpu;
  }
  if (engine === 'auto' && !wantsGpu(device) && !canLoadOnnxRuntime()) {
    return loadTensorFlowEngine(device, modelDir).catch(() => loadWasmEngine(modelDir));
  }
  if (device === 'gpu') return loadOnnxEngine(PLATFORM_GPU[process.platform] ?? 'cuda', modelDir);
  return loadOnnxEngine(device === 'auto' ? 'cpu' : device, modelDir);
}

async function loadTensorFlowEngine(device: Required<EngineOptions>['device'], modelDir: string): Promise<Engine> {
  if (wantsGpu(device) && device !== 'gpu' && device !== 'cuda') throw new Error(`Only ONNX Runtime has ${device}.`);
  if (!isTensorFlowBindingInstalled()) {
    if (wantsGpu(device)) throw new Error('@tensorflow/tfjs-node-gpu is not installed.');
    return loadWasmEngine(modelDir);
  }
  const loaded = await loadBindingEngine(device !== 'cpu', modelDir);
  if (!wantsGpu(device) || loaded.device !== 'cpu') return loaded;
  await loaded.close();
  throw new Error('TensorFlow sees no CUDA device.');
}

function wantsGpu(device: EngineOptions['device']): boolean {
  return device !== 'auto' && device !== 'cpu';
}

function canLoadOnnxRuntime(): boolean {
  try {
    loadOnnxRuntime();
    return true;
  } catch {
    return false;
  }
}
