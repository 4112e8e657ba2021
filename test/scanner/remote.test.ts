import { once } from 'node:events';
import { type RequestListener, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { type ScannerOptions, createScanner } from '../../src/index.ts';
import { screenshot } from '../support/pictures.ts';
import { freePort, post } from '../support/processes.ts';
import { serviceForThisTest } from '../support/service.ts';

const picture = await screenshot();

async function open(options: ScannerOptions) {
  const scanner = await createScanner(options);
  onTestFinished(() => scanner.close());
  return scanner;
}

async function listen(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

it('gives what a local scanner gives, refusals included', async () => {
  const { url } = await serviceForThisTest({ FENLENS_API_KEY: 'key' });
  const [remote, local] = [await open({ url, apiKey: 'key' }), await open({})];
  const options = {
    bottom: 'black',
    captionTurn: 'white',
    side: undefined,
    priority: 'automatic',
    owner: '棋\n',
  } as const;
  expect(await remote.scan(picture, options)).toEqual({
    ...(await local.scan(picture, options)),
    ms: expect.any(Number),
  });
  expect(await remote.info()).toEqual(await local.info());
  await expect(remote.scan(Buffer.from('%PDF-1.7'))).rejects.toMatchObject({ code: 'unsupported-image' });
  await expect((await open({ url })).scan(picture)).rejects.toMatchObject({ cause: 'it refused FENLENS_API_KEY' });
});

it('fails politely while the scanner is down, shows it in /healthz, and recovers', async () => {
  const port = await freePort();
  const front = await serviceForThisTest({ FENLENS_SCANNER_URL: `http://127.0.0.1:${port}` });
  expect(await post(`${front.url}/api/scan`, picture)).toMatchObject({ status: 503, json: { code: 'unavailable' } });
  expect((await fetch(`${front.url}/healthz`)).status).toBe(503);

  await serviceForThisTest({ PORT: String(port) });
  expect((await post(`${front.url}/api/scan`, picture)).json.boards).toHaveLength(1);
  expect((await fetch(`${front.url}/healthz`)).status).toBe(200);
});

it('tries again after a reset and a gateway error', async () => {
  const { json } = await post(`${(await serviceForThisTest()).url}/api/scan`, picture);
  let calls = 0;
  const url = await listen((request, response) => {
    if (++calls === 1) request.socket.destroy();
    else if (calls === 2) response.writeHead(502).end('<html>Bad Gateway</html>');
    else response.end(JSON.stringify(json));
  });
  expect((await (await open({ url })).scan(picture)).boards).toEqual(json.boards);
});

it.each<[string, RequestListener]>([
  ['never answers', () => {}],
  ['is some other service', (_request, response) => response.end('{"boards":"yes"}')],
])('gives up on an address that %s', async (_name, listener) => {
  const scanner = await open({ url: await listen(listener), timeoutMs: 500 });
  await expect(scanner.scan(picture)).rejects.toMatchObject({ code: 'unavailable' });
});
