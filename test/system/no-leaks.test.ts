import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { screenshot } from '../support/pictures.ts';
import { BUILT_COMMAND, childrenOf, post, temporaryFolder } from '../support/processes.ts';
import { startWholeProduct } from '../support/whole-product.ts';

/** Time for a library to send a batch of telemetry. */
const LINGER_MS = 10_000;

it('contacts only the platforms, and keeps no secret, words or picture in its log or on the disk', async () => {
  const [trace, home] = [join(temporaryFolder(), 'trace'), temporaryFolder()];
  const command = [
    'strace',
    '-f',
    '-o',
    trace,
    '-e',
    'trace=connect,sendto,sendmsg,openat',
    process.execPath,
    BUILT_COMMAND,
  ];
  const product = await startWholeProduct({ command, env: { HOME: home, FENLENS_DATA_DIR: join(home, 'data') } });
  const platforms = [product.discord, product.telegram];
  const origins = platforms.map(({ origin }) => origin);
  try {
    const picture = await screenshot();
    for (const platform of platforms) {
      expect((await platform.ask({ direct: true, text: 'private words', pictures: [picture] })).file).toBeDefined();
      await platform.ask({ direct: true, pictures: [{ bytes: (response) => response.destroy() }] });
    }
    expect((await post(`${product.url}/api/scan`, picture)).status).toBe(200);
    await sleep(LINGER_MS);
  } finally {
    // strace would only detach.
    process.kill(childrenOf(product.child.pid!)[0], 'SIGTERM');
    await expect.poll(product.output).toContain('Stopped');
    await product.stop();
  }

  const calls = readFileSync(trace, 'utf8');
  expect(calls).toContain('libonnxruntime');
  const contacted = [...calls.matchAll(/sin6?_port=htons\((\d+)\)[^"]*"([^"]+)"/g)].map(
    ([, port, host]) => `http://${host}:${port}`,
  );
  expect(new Set(contacted)).toEqual(new Set(origins));

  const written = [...calls.matchAll(/openat\([^"]*"([^"]+)", [^)]*O_CREAT/g)].map(([, path]) => path);
  expect(written.filter((path) => !path.startsWith(join(home, 'data')))).toEqual([]);
  const kept = readdirSync(join(home, 'data')).map((name) => readFileSync(join(home, 'data', name), 'latin1'));
  for (const secret of [...platforms.map(({ token }) => token), 'signed-secret', 'private words', 'IHDR']) {
    expect(
      [product.output(), ...kept].some((text) => text.includes(secret)),
      secret,
    ).toBe(false);
  }
});
