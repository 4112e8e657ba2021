import { spawn } from 'node:child_process';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { MIDDLEGAME, screenshot } from '../support/pictures.ts';
import { ROOT, form, freePort, post, serve, temporaryFolder } from '../support/processes.ts';

/** Runs the configuration that the docs give, on other ports. */
async function startNginx(replicaUrls: string[]) {
  const folder = temporaryFolder();
  chmodSync(folder, 0o755);
  const address = `127.0.0.1:${await freePort()}`;
  const addresses = [address, ...replicaUrls.map((url) => new URL(url).host)];
  const site = readFileSync(join(ROOT, 'docs/nginx.conf'), 'utf8').replace(
    /127\.0\.0\.1:808(\d)/g,
    (_, index) => addresses[index],
  );
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((kind) => `${kind}_temp_path ${kind};`)
    .join(' ');
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; pid pid; events {} http { access_log off; ${paths}\n${site} }`,
  );
  const nginx = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log'], { stdio: 'inherit' });
  onTestFinished(() => void nginx.kill());
  await expect.poll(async () => (await fetch(`http://${address}/healthz`)).status).toBe(200);
  return `http://${address}`;
}

it.each(['SIGKILL', 'SIGTERM'] as const)(
  'loses no answer when one of two replicas gets %s under load',
  async (signal) => {
    const replicas = await Promise.all([serve(), serve()]);
    onTestFinished(async () => void (await Promise.all(replicas.map((replica) => replica.stop()))));
    const url = await startNginx(replicas.map((replica) => replica.url));
    const picture = await screenshot();

    // Plain requests, with no retries of their own.
    const answers: string[] = [];
    const client = async () => {
      for (let sent = 0; sent < 15; sent++) {
        if (answers.push((await post(`${url}/api/detect/white`, form(picture))).json.fen) !== 30) continue;
        expect(await (await fetch(`${replicas[0].url}/metrics`)).text()).toContain('outcome="board"');
        await replicas[0].stop(signal);
      }
    };
    await Promise.all(Array.from({ length: 8 }, client));
    expect(answers).toEqual(Array(120).fill(MIDDLEGAME));
  },
);
