import { describe, expect, it, onTestFinished } from 'vitest';
import { screenshot } from '../support/pictures.ts';
import { childrenOf, freePort, post, run, serve } from '../support/processes.ts';

const picture = await screenshot();

it('with no token, names its engine and says how to add one and how to scan', async () => {
  const env = { PORT: String(await freePort()), FENLENS_WROKERS: '2' };
  const service = await serve({ env });
  onTestFinished(() => void service.stop());
  await expect.poll(service.output).toContain('DISCORD_TOKEN');
  expect(service.output()).toMatch(/FENLENS_WROKERS is not a setting[^]*engine onnx on device cpu[^]*fenlens scan/);
  expect((await run(['health'], { env })).code).toBe(0);
  expect(await run(['serve'], { env })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Check HOST and PORT'),
  });
  await service.stop();
  expect((await run(['health'], { env })).code).toBe(1);
});

it('does not start on bad settings', async () => {
  const { code, stderr } = await run(['serve'], { env: { PORT: 'eighty', FENLENS_ENGINE: 'torch' } });
  expect(stderr).toMatch(/FENLENS_ENGINE must.*\n.*PORT must/);
  expect(code).toBe(2);
});

describe.runIf(process.platform === 'linux')('signals', () => {
  it.each(['SIGTERM', 'SIGINT'] as const)('%s to every process finishes the scans in hand', async (signal) => {
    const service = await serve();
    const [worker] = childrenOf(service.child.pid!);
    process.kill(worker, 'SIGSTOP');
    const answers = Promise.all([1, 2, 3].map(() => post(`${service.url}/api/scan`, picture)));
    await expect.poll(async () => (await fetch(`${service.url}/metrics`)).text()).toContain('fenlens_scans_in_hand 3');

    const exitCode = service.stop(signal);
    process.kill(worker, signal);
    await expect.poll(service.output).toContain('Finishing the scans in hand');
    process.kill(worker, 'SIGCONT');
    expect((await answers).map(({ json }) => json.boards.length)).toEqual([1, 1, 1]);
    expect(await exitCode).toBe(0);
    expect(() => process.kill(worker, 0)).toThrow('ESRCH');
  });
});
