import { describe, expect, test } from 'vitest';
import { APPLICATION, CHANNELS, GUILD, MESSAGE_CONTENT_INTENT, ROLES } from '../stand-ins/discord-gateway.ts';
import { DiscordStandIn, refuse } from '../stand-ins/discord.ts';
import { USERS } from '../stand-ins/stand-in.ts';
import { ENDGAME, MIDDLEGAME } from '../support/pictures.ts';
import { PICTURES, type WorldOptions, expectBoard, fenOf, holdScans, labelsOf, startWorld } from './world.ts';

const { middlegame, endgame, fromBlack, noBoard } = PICTURES;
const { moderator, stranger, asker, poster } = USERS;
const pictures = [middlegame];
const SEND = /^POST \/channels/;
const start = (options?: WorldOptions<DiscordStandIn>) => startWorld(DiscordStandIn, options);

describe('commands', () => {
  test('they are registered at the start, and the log has the invite link', async () => {
    const { platform, logged } = await start();
    const { body } = await platform.until(() => platform.calls(/^PUT/)[0]);
    expect(body.map(({ name }: any) => name)).toEqual(['scan', 'Scan chess position', 'help', 'settings']);
    expect(body[0]).toMatchObject({ integration_types: [0, 1], contexts: [0, 1, 2] });
    expect(body[0].options).toMatchObject(
      ['auto', 'white', 'black'].map((name) => ({
        type: 1,
        name,
        options: [{ name: 'image', type: 11 }, { name: 'private' }],
      })),
    );
    expect(logged.join()).toContain(
      `client_id=${APPLICATION}&scope=bot+applications.commands&permissions=274878008320`,
    );
  });

  test('/scan is acknowledged before the scan ends', async () => {
    const { scan, release } = holdScans();
    const { platform } = await start({ scan });
    const answer = platform.scan('black', { pictures: [fromBlack] });
    expect((await platform.until(() => platform.calls(/callback$/)[0])).body).toEqual({ type: 5 });
    release();
    await expectBoard(await answer, `${MIDDLEGAME} b - - 0 1`, 'black');
    expect((await answer).text).not.toContain('guess');
    expect((await answer).onlyFor).toBeUndefined();
  });

  test('/scan without an image takes the newest picture that is not ours, for its poster too', async () => {
    const { platform } = await start();
    expect((await platform.scan('auto')).text).toMatch(/I see no picture\. Attach one/);
    await platform.ask({ pictures });
    platform.forward(await platform.ask({ pictures: [endgame] }));
    platform.post({ text: 'a page', extra: { embeds: [platform.preview(noBoard, 'article')] } });
    const answer = await platform.scan('white', { user: asker });
    await platform.press(answer, 'Switch turn', poster);
    await expectBoard(answer, `${ENDGAME} b - - 0 1`);
  });

  test('/scan in a thread finds the picture that the thread grew from', async () => {
    const { platform } = await start();
    const replyTo = platform.post({ pictures, chat: CHANNELS.games, minutesAgo: 60 });
    platform.post({ chat: CHANNELS.thread, replyTo, extra: { type: 21 } });
    expect(fenOf(await platform.scan('auto', { chat: CHANNELS.thread }))).toContain(MIDDLEGAME);
  });

  test('/scan explains a missing permission to read the channel', async () => {
    const { platform } = await start();
    platform.fail(/^GET \/channels/, { answer: refuse(403, 50001) });
    expect((await platform.scan('auto')).text).toMatch(/Read Message History/);
    expect(platform.calls(/^GET \/channels/)).toHaveLength(1);
  });

  test('the private option hides the answer, whose buttons work', async () => {
    const { platform } = await start();
    const answer = await platform.scan('auto', { pictures, isPrivate: true });
    await platform.press(answer, 'Switch turn');
    expect([answer.onlyFor, fenOf(answer)]).toEqual([poster, `${MIDDLEGAME} b - - 0 1`]);
  });

  test("installed on a user's account, it uses the interaction alone", async () => {
    const { platform } = await start({ prepare: ({ gateway }) => (gateway.isInGuild = false) });
    const extra = { authorizing_integration_owners: { 1: asker } };
    const target = platform.post({ pictures, fromBot: true });
    const answer = await platform.useMenu(target, { user: asker, extra });
    await platform.click(answer, answer.buttons[0][1].data!, { user: asker, extra });
    expect(fenOf(answer)).toBe(`${MIDDLEGAME} b - - 0 1`);
    expect((await platform.scan('auto', { extra })).text).toMatch(/Attach one/);
    await platform.click(answer, answer.buttons[0][3].data!, { user: asker, extra });
    expect(answer.deleted).toBe(true);
    expect(platform.calls(/\/channels|\/guilds/)).toEqual([]);
  });

  test("other people's direct messages count as shared", async () => {
    const { platform } = await start();
    const answer = await platform.scan('auto', { pictures, direct: true, extra: { context: 2 } });
    expect(labelsOf(answer)[0]).not.toContain('Hint');
    await platform.click(answer, answer.buttons[0][3].data!, { user: stranger, extra: { context: 2 } });
    expect(answer.deleted).toBe(false);
  });

  test('Fix opens a form', async () => {
    const { platform } = await start();
    const answer = await platform.ask({ pictures: [endgame] });
    await platform.fillIn(answer, 'Ne4');
    await expectBoard(answer, `${ENDGAME.replace('3R3P', '3RN2P')} w - - 0 1`);
    expect(await platform.fillIn(answer, 'nonsense')).toMatchObject({
      onlyFor: poster,
      text: expect.stringContaining('understand'),
    });
    const copy = await platform.fillIn(answer, 'fix e4 empty', stranger);
    expect([copy!.onlyFor, fenOf(copy!), answer.edits]).toEqual([stranger, `${ENDGAME} w - - 0 1`, 1]);
  });

  test('an acknowledgement whose confirmation was lost does not stop the answer', async () => {
    const { platform } = await start();
    platform.fail(/callback$/, { answer: 'reset', afterEffect: true });
    expect(fenOf(await platform.scan('auto', { pictures }))).toBeDefined();
  });
});

describe('messages', () => {
  test("the bot's role counts as a mention; everyone, another user and a webhook do not", async () => {
    const world = await start();
    const { platform } = world;
    platform.post({ text: '@everyone <@5> /help', extra: { mention_everyone: true } });
    platform.post({ text: '/help' });
    platform.post({ pictures, extra: { webhook_id: '5' } });
    expect((await platform.ask({ text: `<@&${ROLES.bot}>` })).text).toMatch(/no picture/);
    expect(await world.finish()).toHaveLength(1);
  });

  test("a linked picture is read once, through Discord's proxy, whenever its preview comes", async () => {
    const world = await start();
    const { platform } = world;
    const text = 'https://elsewhere.invalid/board.png';
    const embeds = [platform.preview(middlegame)];
    platform.post({ text, extra: { embeds } });
    for (const options of [
      { text },
      { text, direct: true },
      { text: `||${text}||`, mention: true },
      { text: 'edited' },
    ]) {
      const posted = platform.post(options);
      for (let time = 0; time < 2; time++) platform.repeat(posted, { embeds });
    }
    const answers = await world.finish();
    expect(answers.map(fenOf)).toEqual(Array(5).fill(`${MIDDLEGAME} w - - 0 1`));
    expect(answers.filter(({ spoiler }) => spoiler)).toHaveLength(1);
  });

  test("a web page's preview is read only when asked", async () => {
    const { platform } = await start();
    const replyTo = platform.post({ extra: { embeds: [platform.preview(middlegame, 'article')] } });
    expect(fenOf(await platform.ask({ mention: true, replyTo }))).toContain(MIDDLEGAME);
    expect(platform.downloads).toHaveLength(1);
  });

  test('a replied-to message that Discord leaves out is fetched, and a deleted one is not', async () => {
    const { platform } = await start();
    const replyTo = platform.post({ pictures, fromBot: true });
    const ask = (referenced?: null) =>
      platform.ask({ mention: true, replyTo, extra: { referenced_message: referenced } });
    expect(fenOf(await ask())).toContain(MIDDLEGAME);
    expect((await ask(null)).text).toMatch(/no picture/);
  });

  test('a picture on another host is not fetched', async () => {
    const [{ platform }, other] = [await start(), await new DiscordStandIn().listen()];
    const answer = await platform.ask({ mention: true, extra: { attachments: [other.attachment(middlegame)] } });
    expect([answer.text, other.downloads]).toEqual([expect.stringContaining('other sites'), []]);
    await other.close();
  });

  test('the SPOILER_ prefix counts without the flag', async () => {
    const { platform } = await start();
    expect((await platform.ask({ pictures: [{ bytes: middlegame, name: 'SPOILER_a.png' }] })).spoiler).toBe(true);
  });

  test('deleting pictures, singly or in bulk, deletes their answers, also after a restart', async () => {
    const world = await start();
    const { platform } = world;
    const posts = [0, 1, 2, 3].map(() => platform.post({ pictures }));
    const answers = await Promise.all([
      ...posts.map((posted) => platform.answerTo(posted)),
      platform.useMenu(posts[0]),
    ]);
    await world.restart();
    platform.remove(posts[0]);
    platform.remove(posts[1], posts[2]);
    await world.finish();
    expect(answers.map(({ deleted }) => deleted)).toEqual([true, true, true, false, true]);
    expect(platform.calls(/^DELETE/)).toHaveLength(4);
  });

  test('a picture deleted while its answer is on the way takes the answer along', async () => {
    const { platform } = await start();
    platform.fail(SEND, { answer: { status: 429, json: {}, headers: { 'retry-after': '0.5' } } });
    const posted = platform.post({ pictures });
    await platform.until(() => platform.calls(SEND)[0]);
    platform.remove(posted);
    expect(await platform.until(() => platform.messages.find(({ deleted }) => deleted))).toMatchObject({
      replyTo: posted.id,
    });
  });

  test('a send is tried again under the nonce of its source message', async () => {
    const { platform } = await start();
    platform.fail(SEND, { answer: { status: 503, html: '<html>' }, times: 2 });
    const posted = platform.post({ pictures });
    await platform.answerTo(posted);
    expect(platform.calls(SEND).map(({ body }) => [body.nonce, body.enforce_nonce])).toEqual(
      Array.from({ length: 3 }, () => [posted.id, true]),
    );
  });

  test('without Read Message History it answers without the reference', async () => {
    const { platform } = await start();
    platform.fail(SEND, { answer: refuse(403, 160002) });
    platform.post({ pictures });
    const answer = await platform.until(() => platform.messages[0]);
    expect([fenOf(answer), answer.replyTo]).toEqual([expect.any(String), undefined]);
  });
});

describe('settings', () => {
  test("a channel's setting beats the server's, and threads and forum posts inherit", async () => {
    const world = await start();
    const { platform } = world;
    const panel = await platform.command('settings', { user: moderator, chat: CHANNELS.thread });
    expect(panel.onlyFor).toBe(moderator);
    await platform.press(panel, 'On request', moderator);
    expect(panel.text).toMatch(/automatic, hints off\.\n.*channel.*scanning on request, hints as in the server\./);
    for (const chat of Object.values(CHANNELS)) if (chat !== CHANNELS.forum) platform.post({ pictures, chat });
    await world.restart();
    expect(
      platform.messages
        .slice(1)
        .map(({ chat }) => chat)
        .sort(),
    ).toEqual([CHANNELS.general, CHANNELS.forumPost]);

    await platform.pressData(panel, panel.buttons[0][2].data!, moderator);
    await platform.press(panel, 'Automatic', moderator);
    expect(fenOf(await platform.ask({ pictures, chat: CHANNELS.quietThread }))).toBeDefined();
    await platform.pressData(panel, panel.buttons[2][3].data!, moderator);
    const refusal = await platform.scan('auto', { pictures, chat: CHANNELS.thread });
    expect(refusal).toMatchObject({ onlyFor: poster, text: expect.stringContaining('off here') });
  });

  test("one channel's moderator cannot change the whole server", async () => {
    const { platform } = await start();
    const member = {
      user: { id: stranger, username: 'u' },
      roles: [],
      permissions: '8192',
      joined_at: '2026-01-01T00:00:00Z',
    };
    const options = { user: stranger, extra: { member } };
    const panel = await platform.command('settings', options);
    const { outcome } = await platform.click(panel, panel.buttons[0][2].data!, options);
    expect(outcome!.message!.text).toMatch(/whole server/);
    await platform.click(panel, panel.buttons[2][2].data!, options);
    expect(labelsOf(panel)[2]).toContain('✓ Off');
  });

  test.each(['leaving', 'an outage', 'leaving while stopped'])(
    'what %s does to the rows of a server',
    async (event) => {
      const world = await start();
      const { platform } = world;
      const answer = await platform.ask({ pictures });
      await platform.press(await platform.command('settings', { user: moderator }), 'Off', moderator);
      if (event === 'leaving while stopped') platform.gateway.isInGuild = false;
      else platform.gateway.dispatch('GUILD_DELETE', { id: GUILD, unavailable: event === 'an outage' || undefined });
      await world.restart();

      const isKept = event === 'an outage';
      expect(labelsOf(await platform.command('settings', { user: moderator }))[2].includes('✓ Off')).toBe(isKept);
      expect(await platform.press(answer, 'Copy FEN')).toMatch(isKept ? MIDDLEGAME : /no longer know/);
    },
  );
});

describe('the gateway', () => {
  test('without the Message Content intent it runs on, and says what that costs', async () => {
    const world = await start({ prepare: ({ gateway }) => (gateway.allowsContent = false) });
    const { platform } = world;
    expect(platform.gateway.logins.map(({ intents }) => intents & MESSAGE_CONTENT_INTENT)).toEqual([
      MESSAGE_CONTENT_INTENT,
      0,
    ]);
    expect(world.logged.filter((line) => line.includes(' warn '))).toEqual([
      expect.stringMatching(/read only through \/scan.*"Message Content Intent" under Bot/),
    ]);
    const replyTo = platform.post({ pictures });
    expect((await platform.ask({ mention: true, replyTo })).text).toMatch(
      /cannot see other messages.*Scan chess position/,
    );
    expect(fenOf(await platform.useMenu(replyTo))).toBeDefined();
    expect(fenOf(await platform.ask({ mention: true, pictures }))).toBeDefined();
    expect((await platform.command('help')).text).toContain('only pictures that are handed to me');
  });

  test('it takes as many shards as Discord recommends, and more when told to', async () => {
    const world = await start({ prepare: ({ gateway }) => (gateway.shards = 2) });
    const { gateway } = world.platform;
    gateway.shards = 3;
    gateway.drop(4011);
    expect(fenOf(await world.platform.ask({ pictures }))).toBeDefined();
    await world.platform.until(() => gateway.logins.length === 5);
    expect(gateway.logins.map(({ shard }) => shard.join('/')).sort()).toEqual(['0/2', '0/3', '1/2', '1/3', '2/3']);
  });

  test('a dropped connection shows in the status, and resumes without a login or a lost picture', async () => {
    const world = await start();
    const { platform } = world;
    platform.gateway.drop();
    expect(fenOf(await platform.ask({ pictures }))).toBeDefined();
    await expect.poll(() => world.status().ok).toBe(true);
    expect(world.logged.join()).toContain('connecting to the gateway');
    expect([platform.gateway.logins.length, platform.gateway.resumes]).toEqual([1, 1]);
  });

  test('a token that the gateway refuses is not tried again', async () => {
    const world = await start({ connects: false, prepare: ({ gateway }) => (gateway.refusal = 4004) });
    await expect.poll(() => world.status().detail).toContain('DISCORD_TOKEN was refused');
    expect(world.platform.gateway.logins).toHaveLength(1);
  });

  test("restarts cannot spend the last of the day's logins", async () => {
    const world = await start({ connects: false, prepare: ({ gateway }) => (gateway.loginsLeft = 90) });
    for (let time = 0; time < 3; time++) {
      await expect.poll(() => world.status().detail).toMatch(/only 90 of today's logins are left/);
      await world.stop();
      await world.start();
    }
    expect(world.platform.gateway.logins).toEqual([]);
  });

  test('nor can a gateway that ends every session', async () => {
    const world = await start();
    const { gateway } = world.platform;
    gateway.loginsLeft = 90;
    gateway.drop(4007);
    await expect.poll(() => world.status().detail).toMatch(/logins are left/);
    expect(gateway.logins).toHaveLength(1);
  });

  test('it logs in once the day is over', async () => {
    const world = await start({
      prepare: ({ gateway }) => Object.assign(gateway, { loginsLeft: 90, loginsResetMs: 300 }),
    });
    expect(world.logged.join()).toMatch(/logins are left.*connected as fenlens/);
  });
});
