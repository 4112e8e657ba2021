import type { ServerResponse } from 'node:http';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { createScanner } from '../../src/scanner/create-scanner.ts';
import { busy } from '../../src/scanner/errors.ts';
import { DiscordStandIn, refuse as refuseOnDiscord } from '../stand-ins/discord.ts';
import { type Answer, USERS } from '../stand-ins/stand-in.ts';
import { refuse as refuseOnTelegram } from '../stand-ins/telegram.ts';
import { freePort } from '../support/processes.ts';
import { PICTURES, PLATFORMS, fenOf, holdScans, startWorld } from './world.ts';

const pictures = [PICTURES.middlegame];
const SEND = /^POST \/channels|^sendPhoto/;
const EDIT = /^PATCH|^editMessageMedia/;
const FAULTS: [string, Answer | 'reset' | 'close'][] = [
  ['500', { status: 500, json: { ok: false, error_code: 500, description: 'Internal Server Error' } }],
  ['502 in HTML', { status: 502, html: '<html>Bad Gateway</html>' }],
  ['200 in HTML', { status: 200, html: '<html>Checking your browser</html>' }],
  ['reset', 'reset'],
  ['closed socket', 'close'],
];

describe.each(PLATFORMS)('%s', (_name, Kind) => {
  const isDiscord = Kind === DiscordStandIn;
  const forbidden = isDiscord
    ? refuseOnDiscord(403, 50013)
    : refuseOnTelegram(400, 'Bad Request: not enough rights to send photos to the chat');

  test('a 429 is waited out', async () => {
    const world = await startWorld(Kind);
    const answer = isDiscord
      ? { status: 429, json: { retry_after: 0.1 }, headers: { 'retry-after': '0.1' } }
      : refuseOnTelegram(429, 'Too Many Requests: retry after 1', { retry_after: 1 });
    world.platform.fail(SEND, { answer });
    expect(fenOf(await world.platform.ask({ pictures }))).toBeDefined();
    expect(await world.finish()).toHaveLength(1);
    expect(world.platform.calls(SEND)).toHaveLength(2);
  });

  test.each(FAULTS)('a %s after the reply arrived gives no second board, and its buttons work', async (_, answer) => {
    const world = await startWorld(Kind);
    world.platform.fail(SEND, { answer, afterEffect: true });
    const reply = await world.platform.ask({ pictures, mention: true });
    await world.platform.press(reply, 'Switch turn');
    expect((await world.finish()).flatMap((message) => fenOf(message) ?? [])).toEqual([expect.stringContaining(' b ')]);
  });

  test.each(FAULTS)('an edit outlasts a %s', async (_, answer) => {
    const { platform } = await startWorld(Kind);
    const reply = await platform.ask({ pictures });
    platform.fail(EDIT, { answer });
    await platform.press(reply, 'Switch turn');
    expect(fenOf(reply)).toContain(' b ');
  });

  test('a refused edit is explained, and leaves the board as it is shown', async () => {
    const { platform } = await startWorld(Kind);
    const reply = await platform.ask({ pictures });
    const placement = fenOf(reply)!.split(' ')[0];
    platform.fail(EDIT, { answer: isDiscord ? refuseOnDiscord(400, 50083) : refuseOnTelegram(400, 'TOPIC_CLOSED') });
    expect(await platform.press(reply, 'Rotate')).toMatch(/archived or locked/);
    await platform.press(reply, 'Switch turn');
    expect(fenOf(reply)).toContain(`${placement} b`);
  });

  test('a missing permission is explained to the asker, and unasked pictures stop trying', async () => {
    const world = await startWorld(Kind);
    const { platform } = world;
    platform.fail(SEND, { answer: forbidden });
    expect((await platform.ask({ pictures, mention: true })).text).toMatch(/lack a permission.*(Attach Files|photos)/);
    for (let time = 0; time < 3; time++) platform.post({ pictures });
    expect(await world.finish()).toHaveLength(1);
    expect(platform.downloads).toHaveLength(1);
  });

  test('where it may not speak at all, the asker hears in private', async () => {
    const { platform } = await startWorld(Kind);
    platform.fail(/^POST \/channels|^send/, { answer: forbidden, times: 2 });
    platform.post({ pictures, mention: true });
    const { chat, text } = await platform.until(() => platform.messages[0]);
    expect([chat, text]).toEqual([platform.directChat(USERS.poster), expect.stringContaining('lack a permission')]);
  });

  test('a picture that is deleted in mid-scan gets no answer', async () => {
    const { scan, started, release } = holdScans();
    const world = await startWorld(Kind, { scan });
    const posted = world.platform.post({ pictures, mention: true });
    await started;
    world.platform.remove(posted);
    await world.platform.flush();
    release();
    expect(await world.finish()).toEqual([]);
  });

  test('downloads that are expired, redirected, compressed or endless are stopped and explained', async () => {
    const { platform } = await startWorld(Kind, { config: { maxBytes: 2 ** 20 } });
    const ask = async (bytes: (response: ServerResponse) => void) =>
      (await platform.ask({ mention: true, pictures: [{ bytes }] })).text;
    expect(await ask((response) => response.writeHead(404).end())).toMatch(/expired.*Send it again/);
    expect(await ask((response) => response.writeHead(302, { location: '/moved' }).end())).toMatch(
      /could not download/,
    );
    const gzip = { 'content-encoding': 'gzip' };
    expect(await ask((response) => response.writeHead(200, gzip).end(gzipSync(pictures[0])))).toMatch(
      /could not download/,
    );
    const pour = (response: ServerResponse) => response.write(Buffer.alloc(65_536), (error) => error || pour(response));
    expect(await ask(pour)).toMatch(/limit of 1 MB/);
    expect(platform.downloads).toHaveLength(4);
  });

  test("a scanner that is busy, broken or down is the asker's business alone", async () => {
    const remote = await createScanner({ url: `http://127.0.0.1:${await freePort()}` });
    const failures = [() => Promise.reject(busy()), () => Promise.reject(new Error('inner detail')), remote.scan];
    let failure = failures[0];
    const world = await startWorld(Kind, { scan: () => (bytes) => failure(bytes) });
    const texts = [];
    for (failure of failures) {
      world.platform.post({ pictures });
      texts.push((await world.platform.ask({ pictures, mention: true })).text);
    }
    expect(texts).toEqual([/busy/, /went wrong/, /[Tt]ry again/].map((words) => expect.stringMatching(words)));
    expect(texts.join()).not.toMatch(/inner detail|127\.0/);
    expect(await world.finish()).toHaveLength(3);
    await remote.close();
  });

  test('a flooder is slowed and told once, while others are served', async () => {
    const world = await startWorld(Kind);
    const { platform } = world;
    for (let time = 0; time < 60; time++) platform.post({ pictures: [PICTURES.noBoard] });
    for (let time = 0; time < 5; time++) platform.post({ pictures: [PICTURES.noBoard], mention: true });
    expect(fenOf(await platform.ask({ user: USERS.stranger, pictures }))).toBeDefined();
    expect((await world.finish()).filter(({ text }) => /Try again in/.test(text))).toHaveLength(1);
    expect(platform.downloads.length).toBeGreaterThan(20);
    expect(platform.downloads.length).toBeLessThan(30);
  });

  test('a flooded chat is slowed, while other chats are served', async () => {
    const world = await startWorld(Kind, { scan: () => () => Promise.reject(busy()) });
    const { platform } = world;
    for (let user = 1; user <= 200; user++) platform.post({ user: String(user), pictures: [PICTURES.noBoard] });
    expect((await platform.ask({ direct: true, pictures })).text).toMatch(/busy/);
    await world.finish();
    expect(platform.downloads.length).toBeGreaterThan(100);
    expect(platform.downloads.length).toBeLessThan(150);
  });

  test('asked-for scans are marked so, with their owner', async () => {
    const seen: unknown[] = [];
    const { platform } = await startWorld(Kind, {
      scan: (real) => (bytes, options) => (seen.push(options), real(bytes, options)),
    });
    await platform.ask({ pictures });
    await platform.ask({ pictures, mention: true, user: USERS.asker });
    expect(seen).toMatchObject([
      { priority: 'automatic', owner: expect.stringContaining(USERS.poster) },
      { priority: 'asked', owner: expect.stringContaining(USERS.asker) },
    ]);
  });

  test('stopping finishes the scans in hand', async () => {
    const { scan, started, release } = holdScans();
    const world = await startWorld(Kind, { scan });
    world.platform.post({ pictures });
    await started;
    const stopped = world.stop();
    release();
    await stopped;
    expect(world.platform.messages.map(fenOf)).toEqual([expect.any(String)]);
    expect(world.status()).toEqual({ ok: false, detail: 'stopped' });
  });

  test('a wrong token gets one line, and leaves the other platform running', async () => {
    const other = await new (PLATFORMS.find(([, found]) => found !== Kind)![1])().listen();
    const world = await startWorld(Kind, {
      config: { [other.name]: { token: '1:wrong-secret', apiUrl: other.apiUrl } },
    });
    const explanation = `${other.name.toUpperCase()}_TOKEN was refused`;
    await expect
      .poll(() => world.statuses()[other.name])
      .toEqual({ ok: false, detail: expect.stringContaining(explanation) });
    expect(fenOf(await world.platform.ask({ pictures }))).toBeDefined();
    expect(world.logged.filter((line) => line.toLowerCase().includes(` ${other.name}:`))).toHaveLength(1);
    expect(other.requests).toHaveLength(1);
    await other.close();
  });

  test.each(FAULTS)('it connects after a %s at the start', async (_, answer) => {
    const prepare = (platform: InstanceType<typeof Kind>) => platform.fail(/gateway\/bot|getMe/, { answer });
    const world = await startWorld(Kind, { prepare });
    expect(fenOf(await world.platform.ask({ pictures }))).toBeDefined();
  });
});
