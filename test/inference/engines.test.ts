import { expect, it } from 'vitest';
import { expectSameAsDefault } from '../support/engines.ts';
import { run } from '../support/processes.ts';

it('is ONNX Runtime by default', () => expectSameAsDefault({}, 'onnx', 'cpu'));

it('reads the same on WebAssembly', () => expectSameAsDefault({ FENLENS_ENGINE: 'tfjs' }, 'tfjs-wasm', 'cpu'));

it.runIf(process.platform === 'linux').each([
  ['auto', 'gpu'],
  ['onnx', 'cuda'],
  ['onnx', 'dml'],
  ['onnx', 'webgpu'],
  ['tfjs', 'gpu'],
  ['tfjs', 'webgpu'],
])('engine %s refuses to run without device %s', async (engine, device) => {
  // Hides any real card.
  const env = { FENLENS_ENGINE: engine, FENLENS_DEVICE: device, CUDA_VISIBLE_DEVICES: '-1', VK_ICD_FILENAMES: 'none' };
  expect(await run(['scan', '-'], { env })).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('No usable GPU'),
  });
});
