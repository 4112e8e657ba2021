import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DiscordStandIn } from '../stand-ins/discord.ts';
import { USERS } from '../stand-ins/stand-in.ts';
import { TelegramStandIn, refuse } from '../stand-ins/telegram.ts';
import { childrenOf, run, serve, temporaryFolder } from '../support/processes.ts';
import { PICTURES, fenOf, labelsOf } from './world.ts';

const pictures = [PICTURES.middlegame];

async function startPlatforms() {
  const platforms = [await new DiscordStandIn().listen(), await new TelegramStandIn().listen()] as const;
  const dataDir = temporaryFolder();
  const env = { ...platforms[0].environment, ...platforms[1].environment, FENLENS_DATA_DIR: dataDir };
  onTestFinished(async () => void (await Promise.all(platforms.map((platform) => platform.close()))));
  const start = async (more?: object) => {
    const service = await serve({ env: { ...env, ...more } });
    onTestFinished(() => void service.child.kill('SIGKILL'));
    return service;
  };
  return { platforms, dataDir, env, start };
}

test('answers and settings survive kill -9, and no secret, word or picture reaches the log or the disk', async () => {
  const { platforms, dataDir, start } = await startPlatforms();
  const first = await start();
  const answers = [];
  for (const platform of platforms) {
    const file = { bytes: pictures[0], name: 'confidential.png' };
    const answer = await platform.ask({ text: 'confidential words', pictures: [file] });
    await platform.press(answer, 'Switch turn');
    await platform.ask({ text: 'fix confidential', replyTo: answer });
    await platform.ask({ mention: true, pictures: [{ bytes: (response) => response.destroy() }] });
    await platform.press(await platform.command('settings', { user: USERS.moderator }), 'Off', USERS.moderator);
    answers.push(answer);
  }
  await first.stop('SIGKILL');
  await platforms[0].until(() => platforms[0].gateway.connections === 0);

  const stored = readdirSync(dataDir)
    .map((name) => readFileSync(join(dataDir, name), 'latin1'))
    .join();
  expect(stored).toContain(fenOf(answers[0]));
  expect(first.output()).toContain('A download failed');
  for (const text of [stored, first.output()]) expect(text).not.toMatch(/secret|confidential|IHDR|\/attachments\//);

  const second = await start();
  for (const [index, platform] of platforms.entries()) {
    await platform.press(answers[index], 'Rotate');
    expect(answers[index].text).toMatch(/Black to move.*seen from Black's side/);
    expect(labelsOf(await platform.command('settings', { user: USERS.moderator })).flat()).toContain('✓ Off');
  }
  expect(await second.stop()).toBe(0);
});

test('a failing platform shows in /healthz, and SIGTERM finishes the answer that the other has in hand', async () => {
  const { platforms, start } = await startPlatforms();
  const [discord, telegram] = platforms;
  telegram.fail(/getUpdates/, { answer: refuse(409, 'Conflict'), times: Infinity });
  const service = await start();
  await expect
    .poll(async () => (await fetch(`${service.url}/healthz`)).text())
    .toMatch(/connected as fenlens.*another program/s);

  let finishDownload: (() => void) | undefined;
  const answer = discord.ask({
    pictures: [{ bytes: (response) => (finishDownload = () => response.end(pictures[0])) }],
  });
  await discord.until(() => finishDownload);
  const stopped = service.stop();
  await discord.until(() => discord.gateway.connections === 0);
  finishDownload!();
  expect(fenOf(await answer)).toBeDefined();
  expect(await stopped).toBe(0);
});

test('a worker that hangs or crashes costs at most one scan, politely', async () => {
  const { platforms, start } = await startPlatforms();
  const service = await start({ FENLENS_TIMEOUT_SECONDS: '3' });
  const signalWorkers = (signal: string) => childrenOf(service.child.pid!).forEach((pid) => process.kill(pid, signal));
  for (const [platform, crashes] of [
    [platforms[0], false],
    [platforms[1], true],
  ] as const) {
    const ask = () => platform.ask({ pictures, direct: true });
    signalWorkers('SIGSTOP');
    const answer = ask();
    if (crashes) {
      await expect.poll(async () => (await fetch(`${service.url}/metrics`)).text()).toContain('scans_in_hand 1');
      signalWorkers('SIGKILL');
    }
    expect((await answer).text).toMatch(/took too long|went wrong/);
    await expect.poll(async () => fenOf(await ask())).toBeDefined();
  }
});

test('a damaged database stops the start with a clear message, and is left as it is', async () => {
  const { env, dataDir, platforms } = await startPlatforms();
  const [path, junk] = [join(dataDir, 'fenlens.db'), 'not a database '.repeat(100)];
  writeFileSync(path, junk);
  const { code, stdout, stderr } = await run(['serve'], { env: { ...env, PORT: '0', FENLENS_WORKERS: '1' } });
  expect([code, stdout + stderr]).toEqual([1, expect.stringContaining(`${path} is damaged`)]);
  expect(readFileSync(path, 'utf8')).toBe(junk);
  expect(platforms.flatMap(({ requests }) => requests)).toEqual([]);
});
