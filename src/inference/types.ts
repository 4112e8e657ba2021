import type { Networks } from '../vision/networks.ts';

export const ENGINE_CHOICES = ['auto', 'onnx', 'tfjs'] as const;
export const DEVICE_CHOICES = ['auto', 'cpu', 'gpu', 'cuda', 'dml', 'coreml', 'webgpu'] as const;
export type EngineChoice = (typeof ENGINE_CHOICES)[number];
export type DeviceChoice = (typeof DEVICE_CHOICES)[number];

export interface EngineOptions {
  /** `auto`: tfjs-node-gpu if it sees a GPU, else ONNX Runtime, else TensorFlow.js. */
  engine?: EngineChoice;
  /** Anything but `auto` and `cpu` is a GPU, and fails where there is none. `gpu` takes the platform's usual kind. */
  device?: DeviceChoice;
  /** A folder of exported networks to use instead of the packaged ones. */
  modelDir?: string;
}

export interface Engine {
  name: 'onnx' | 'tfjs-node-gpu' | 'tfjs-wasm';
  /** The device really in use. */
  device: Exclude<DeviceChoice, 'auto' | 'gpu'>;
  networks: Networks;
  close(): Promise<void>;
}
