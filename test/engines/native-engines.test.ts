import { expect, it } from 'vitest';
import { expectSameAsDefault } from '../support/engines.ts';
import { run } from '../support/processes.ts';

const NO_CARD = { CUDA_VISIBLE_DEVICES: '-1' };
const SOFTWARE_VULKAN = process.env.VK_ICD_FILENAMES ?? '/usr/lib/chromium/vk_swiftshader_icd.json';

it('reads the same on the TensorFlow binding', () =>
  expectSameAsDefault({ FENLENS_ENGINE: 'tfjs', FENLENS_DEVICE: 'cpu' }, 'tfjs-node-gpu', 'cpu'));

it('prefers ONNX Runtime to a binding that sees no GPU', () => expectSameAsDefault(NO_CARD, 'onnx', 'cpu'));

it('refuses to run the binding on the CPU when a GPU was asked for', async () => {
  const { code, stderr } = await run(['scan', '-'], {
    env: { ...NO_CARD, FENLENS_ENGINE: 'tfjs', FENLENS_DEVICE: 'gpu' },
  });
  expect([code, stderr]).toEqual([2, expect.stringContaining('TensorFlow sees no CUDA device')]);
});

it('reads the same on the webgpu provider', () =>
  expectSameAsDefault({ FENLENS_DEVICE: 'webgpu', VK_ICD_FILENAMES: SOFTWARE_VULKAN }, 'onnx', 'webgpu'));
