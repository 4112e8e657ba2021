import { once } from 'node:events';
import { type RequestListener, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { type DownloadRules, download } from '../../src/chat/download.ts';
import { isTrustedAddress } from '../../src/discord/posts.ts';
import { describeError } from '../../src/log.ts';

async function downloadFrom(listener: RequestListener, rules?: Partial<DownloadRules>) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/secret?hm=secret`;
  return download(address, { isTrusted: () => true, maxBytes: 1000, signal: new AbortController().signal, ...rules });
}

test('a file of exactly the limit arrives whole', async () => {
  const bytes = Buffer.alloc(1000, 7);
  expect(await downloadFrom((_, response) => response.end(bytes))).toEqual(bytes);
});

test('a stated length over the limit is refused before the body', async () => {
  const result = downloadFrom((_, response) => response.writeHead(200, { 'content-length': 1001 }).flushHeaders());
  await expect(result).rejects.toMatchObject({ code: 'too-large' });
});

test.each<[string, RequestListener]>([
  ['silent', () => {}],
  [
    'trickling',
    (_, response) => {
      const timer = setInterval(() => response.write('x'), 20);
      response.on('close', () => clearInterval(timer));
    },
  ],
])('a %s download is stopped at its deadline', async (_, listener) => {
  await expect(downloadFrom(listener, { deadlineMs: 200 })).rejects.toMatchObject({ code: 'timeout' });
});

test('a fault gets one more try, and the error holds no address', async () => {
  let tries = 0;
  const flaky: RequestListener = (_, response) => response.writeHead(++tries === 1 ? 503 : 200).end('file');
  expect(String(await downloadFrom(flaky))).toBe('file');

  const failure = await downloadFrom((request) => (tries++, request.socket.resetAndDestroy())).catch(describeError);
  expect([tries, failure]).toEqual([4, 'I could not download this picture. Send it again. (ECONNRESET)']);
});

// Addresses are only judged here; nothing is fetched.
test.each([
  ['https://cdn.discordapp.com/attachments/1/2/a.png?ex=1', true],
  ['https://media.discordapp.net/ephemeral-attachments/1/2/a.png', true],
  ['https://images-ext-2.discordapp.net/external/a', true],
  ['http://127.0.0.1:1/attachments/a.png', true],
  ['http://127.0.0.1:2/attachments/a.png', false],
  ['http://cdn.discordapp.com/a.png', false],
  ['https://cdn.discordapp.com:8443/a.png', false],
  ['https://cdn.discordapp.com.example.com/a.png', false],
  ['https://cdn.discordapp.com@example.com/a.png', false],
  ['file:///a.png', false],
])('%s is trusted: %s', (address, expected) => {
  expect(isTrustedAddress(new URL(address), 'http://127.0.0.1:1/api')).toBe(expected);
});
