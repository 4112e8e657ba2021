import { once } from 'node:events';
import { request } from 'node:http';
import sharp from 'sharp';
import { afterAll, describe, expect, it } from 'vitest';
import { identifyClient } from '../../src/http/access.ts';
import { pngClaiming } from '../support/formats.ts';
import { MIDDLEGAME, blank, screenshot } from '../support/pictures.ts';
import { form, post } from '../support/processes.ts';
import { fc } from '../support/properties.ts';
import { serviceForThisTest, startTestService } from '../support/service.ts';

const { url, stop, logged } = await startTestService({ FENLENS_MAX_MB: '1' });
afterAll(stop);
const picture = await screenshot();
const noBoard = await blank(400, 300).png().toBuffer();
const SENTENCE = expect.stringMatching(/^[A-Z"].*\.$/);

describe("the original scanner's API", () => {
  it('answers with the placement alone, the colour being strictly the side at the bottom', async () => {
    expect((await post(`${url}/api/detect/white`, form(picture))).json).toEqual({ fen: MIDDLEGAME });
    expect((await post(`${url}/api/detect/black`, form(picture))).json).toEqual({
      fen: [...MIDDLEGAME].toReversed().join(''),
    });
  });

  it.each([
    ['no board', 'white', form(noBoard), 422],
    ['text', 'white', form(Buffer.from('hello')), 415],
    ['no body', 'white', undefined, 400],
    ['no file', 'white', new FormData(), 400],
    ['another colour', 'green', form(picture), 400],
  ])('answers %s with a sentence', async (_name, colour, body, status) => {
    const answer = await post(`${url}/api/detect/${colour}`, body);
    expect([answer.status, answer.json]).toEqual([status, { error: SENTENCE }]);
  });

  it('allows other origins, without credentials', async () => {
    const origin = 'http://page.test';
    const preflight = await fetch(`${url}/api/detect/white`, {
      method: 'OPTIONS',
      headers: { origin, 'access-control-request-method': 'POST' },
    });
    for (const { headers } of [preflight, await post(`${url}/api/detect/white`, 'x', { origin })]) {
      expect([headers.get('access-control-allow-origin'), headers.get('access-control-allow-credentials')]).toEqual([
        '*',
        null,
      ]);
    }
  });
});

describe('POST /api/scan', () => {
  it('takes a form, with hints in its fields or the query', async () => {
    const { json } = await post(`${url}/api/scan?turn=black`, form(picture, 'доска 1.txt', { bottom: 'white' }));
    expect(json).toMatchObject({
      file: 'доска 1.txt',
      width: 1280,
      boards: [{ fen: `${MIDDLEGAME} b - - 0 1`, bottomBasis: 'given' }],
    });
  });

  it.each([undefined, 'image/jpeg', 'application/json', 'text/plain', 'application/x-www-form-urlencoded', 'png'])(
    'takes raw bytes labelled %s',
    async (type) => {
      expect((await post(`${url}/api/scan`, picture, type ? { 'content-type': type } : {})).json.boards).toHaveLength(
        1,
      );
    },
  );

  it('answers 200 for a picture with no board', async () => {
    expect(await post(`${url}/api/scan`, noBoard)).toMatchObject({ status: 200, json: { boards: [] } });
  });

  it.each([
    ['a bad hint in the query', '?side=green', async () => picture, 400, 'bad-request'],
    ['a bad hint in the form', '', async () => form(picture, 'a', { turn: 'w' }), 400, 'bad-request'],
    [
      'an address in place of a picture',
      '',
      async () => `${url}/api/board.png?fen=${MIDDLEGAME}`,
      415,
      'unsupported-image',
    ],
    ['a cut-off picture', '', async () => picture.subarray(0, 9000), 422, 'damaged-image'],
    ['too many pixels', '', () => pngClaiming(60_000, 60_000), 413, 'too-many-pixels'],
    ['a file just too large', '', async () => form(Buffer.alloc(2 ** 20 + 1)), 413, 'too-large'],
    ['a file far too large', '', async () => Buffer.alloc(30e6), 413, 'too-large'],
  ])('refuses %s', async (_name, query, make, status, code) => {
    expect(await post(`${url}/api/scan${query}`, await make())).toMatchObject({
      status,
      json: { code, error: SENTENCE },
    });
  });

  it('refuses an endless body without waiting for its end', async () => {
    const upload = request(`${url}/api/scan`, { method: 'POST' });
    upload.write(Buffer.alloc(2e6));
    expect((await once(upload, 'response'))[0].statusCode).toBe(413);
    upload.destroy();
  });

  it('answers a damaged form with a 4xx, and logs nothing', async () => {
    const whole = new Response(form(Buffer.from('hello'), 'a.png', { side: 'white' }));
    const headers = { 'content-type': whole.headers.get('content-type')! };
    const body = await whole.text();
    const logLength = logged.length;
    await fc.assert(
      fc.asyncProperty(
        fc.nat(body.length),
        fc.nat(body.length),
        fc.string({ maxLength: 4 }),
        async (at, cut, insert) => {
          const { status } = await post(`${url}/api/scan`, body.slice(0, at) + insert + body.slice(at + cut), headers);
          expect([400, 415]).toContain(status);
        },
      ),
    );
    expect(logged).toHaveLength(logLength);
  });

  it('answers every upload of a burst, with 503 and Retry-After for those it has no room for', async () => {
    const small = await serviceForThisTest({ FENLENS_MAX_MB: '1', FENLENS_QUEUE_MB: '1' });
    const padded = Buffer.concat([picture, Buffer.alloc(400_000)]);
    const answers = await Promise.all(Array.from({ length: 40 }, () => post(`${small.url}/api/scan`, form(padded))));
    expect(new Set(answers.map(({ status, headers }) => `${status} ${headers.get('retry-after')}`))).toEqual(
      new Set(['200 null', '503 2']),
    );
    expect((await post(`${small.url}/api/scan`, padded)).status).toBe(200);
  });
});

it('draws a board, and refuses what is not a FEN', async () => {
  const drawn = await fetch(`${url}/api/board.png?fen=${MIDDLEGAME}+b&bottom=black&uncertain=e4,a1`);
  expect(drawn.headers.get('content-type')).toBe('image/png');
  expect((await sharp(await drawn.arrayBuffer()).metadata()).width).toBe(564);
  for (const query of ['', 'fen=<script>', `fen=${MIDDLEGAME}&uncertain=z9`]) {
    const refused = await fetch(`${url}/api/board.png?${query}`);
    expect([refused.status, await refused.json()]).toEqual([400, { code: 'bad-request', error: SENTENCE }]);
  }
});

it('reports health, metrics and its own description', async () => {
  const fresh = await serviceForThisTest();
  for (const bytes of [picture, noBoard, 'text']) await post(`${fresh.url}/api/scan`, bytes);
  expect(await (await fetch(`${fresh.url}/healthz`)).json()).toMatchObject({
    status: 'ok',
    engine: 'onnx',
    device: 'cpu',
  });
  const metrics = await (await fetch(`${fresh.url}/metrics`)).text();
  for (const outcome of ['board', 'no-board', 'unsupported-image'])
    expect(metrics).toContain(`fenlens_scans_total{outcome="${outcome}"} 1`);

  const { paths } = await (await fetch(`${fresh.url}/openapi.json`)).json();
  expect(Object.keys(paths).toSorted()).toEqual([
    '/api/board.png',
    '/api/detect/{bottom}',
    '/api/scan',
    '/healthz',
    '/metrics',
  ]);
  expect(paths['/api/scan'].post.parameters[0]).toMatchObject({ name: 'side', schema: { enum: ['white', 'black'] } });
  expect(paths['/api/scan'].post.requestBody.content).toHaveProperty('multipart/form-data');
});

it.each(['/nothing', '/api/scan', '/%zz'])('answers GET %s in the same shape', async (path) => {
  expect(await (await fetch(url + path)).json()).toMatchObject({ error: SENTENCE });
});

describe('access', () => {
  const statuses = async (target: string, headerSets: Record<string, string>[]) => {
    const found = [];
    for (const headers of headerSets) found.push((await post(`${target}/api/scan`, noBoard, headers)).status);
    return found;
  };

  it('asks for the key on the API and metrics, but not on the page or health', async () => {
    const keyed = await serviceForThisTest({ FENLENS_API_KEY: 'key' });
    const attempts = [{}, { authorization: 'Bearer wrong' }, { authorization: 'Bearer key' }, { 'x-api-key': 'key' }];
    expect(await statuses(keyed.url, attempts)).toEqual([401, 401, 200, 200]);
    const paths = ['/metrics', '/api/board.png', '/', '/healthz'];
    expect(await Promise.all(paths.map(async (path) => (await fetch(keyed.url + path)).status))).toEqual([
      401, 401, 200, 200,
    ]);
  });

  it('limits each client, and believes X-Forwarded-For only from a trusted proxy', async () => {
    const clients = ['1', '1', '1', '2'].map((host) => ({ 'x-forwarded-for': `192.0.2.${host}` }));
    const direct = await serviceForThisTest({ FENLENS_RATE_LIMIT: '2' });
    expect(await statuses(direct.url, clients)).toEqual([200, 200, 429, 429]);
    const proxied = await serviceForThisTest({ FENLENS_RATE_LIMIT: '2', FENLENS_TRUSTED_PROXIES: '127.0.0.1' });
    expect(await statuses(proxied.url, clients)).toEqual([200, 200, 429, 200]);
  });

  it('limits by default only when it is exposed', async () => {
    const exposed = await serviceForThisTest({ FENLENS_TRUSTED_PROXIES: '127.0.0.1' });
    const flood = (target: string) =>
      Promise.all(Array.from({ length: 500 }, async () => (await post(`${target}/api/scan`)).status));
    expect(await flood(exposed.url)).toContain(429);
    expect(await flood(url)).not.toContain(429);
  });

  it('counts an IPv6 subnet as one client', () => {
    const clients = ['2001:db8::1', '2001:db8::2:2', '2001:db8:0:1::1', '::ffff:192.0.2.1', '192.0.2.1'];
    expect(new Set(clients.map((ip) => identifyClient({ ip }))).size).toBe(3);
  });
});
