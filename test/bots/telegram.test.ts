import { describe, expect, test } from 'vitest';
import { USERS } from '../stand-ins/stand-in.ts';
import { BOT, CHATS, TelegramStandIn, describeChat, refuse } from '../stand-ins/telegram.ts';
import { ENDGAME, MIDDLEGAME } from '../support/pictures.ts';
import { PICTURES, type WorldOptions, expectBoard, fenOf, holdScans, labelsOf, startWorld } from './world.ts';

const { middlegame, endgame, fromBlack, noBoard } = PICTURES;
const { moderator, stranger } = USERS;
const pictures = [middlegame];
const start = (options?: WorldOptions<TelegramStandIn>) => startWorld(TelegramStandIn, options);

function inTopic(id: number) {
  const creation = {
    message_id: id,
    from: BOT,
    chat: describeChat(CHATS.forum),
    forum_topic_created: { name: 'Topic' },
  };
  return { chat: CHATS.forum, extra: { is_topic_message: true, message_thread_id: id, reply_to_message: creation } };
}

describe('commands', () => {
  test('they are registered at the start, and the log has the links', async () => {
    const { platform, logged } = await start();
    const { body } = await platform.until(() => platform.calls(/setMyCommands/)[0]);
    expect(body.commands.map(({ command }: any) => command)).toEqual(['scan', 'help', 'settings']);
    expect(logged.join()).toContain('https://t.me/fenlens_bot?startgroup');
    expect((await platform.ask({ direct: true, text: '/start' })).text).toContain('Post a picture');
  });

  test('/scan works as a reply or a caption, with or without our name', async () => {
    const { platform } = await start();
    const replyTo = platform.post({ pictures: [fromBlack], minutesAgo: 60 });
    for (const options of [
      { text: '/scan black', replyTo },
      { text: '/scan@FenLens_Bot Black', replyTo },
      { text: 'From my game /scan@fenlens_bot black', pictures: [fromBlack] },
      { text: 'black', pictures: [{ bytes: fromBlack }], direct: true },
    ]) {
      const answer = await platform.ask(options);
      await expectBoard(answer, `${MIDDLEGAME} b - - 0 1`, 'black');
      expect(answer.text).not.toContain('guess');
    }
  });

  test("other bots' commands and names are not ours", async () => {
    const world = await start();
    const replyTo = world.platform.post({ pictures: [noBoard] });
    for (const text of ['/scan@other_bot', '/scanner', '@fenlens_bot2', 'me@fenlens_bot', 'try /scan']) {
      world.platform.post({ text, replyTo });
    }
    expect(await world.finish()).toEqual([]);
  });

  test('privacy mode is explained once on joining and in /help, unless we are an admin', async () => {
    const world = await start({ prepare: (platform) => (platform.privacyMode = true) });
    const { platform } = world;
    const explanation = /privacy mode.*admin.*\/scan@fenlens_bot/;
    for (let time = 0; time < 2; time++) platform.changeMembership(CHATS.group, 'left', 'member');
    platform.changeMembership(CHATS.forum, 'left', 'administrator');
    platform.changeMembership(CHATS.forum, 'administrator', 'member');
    platform.changeMembership(stranger, 'kicked', 'member');
    await world.restart();
    expect(platform.messages).toMatchObject([{ chat: CHATS.group, text: expect.stringMatching(explanation) }]);
    expect((await platform.command('help')).text).toMatch(explanation);
    platform.admins.add(String(BOT.id));
    expect((await platform.command('help')).text).not.toMatch(explanation);
  });

  test('without privacy mode it joins in silence', async () => {
    const world = await start();
    world.platform.changeMembership(CHATS.group, 'left', 'member');
    expect(await world.finish()).toEqual([]);
  });
});

describe('pictures', () => {
  test("the 20 MB limit is explained as Telegram's, whether or not the size is stated", async () => {
    const { platform } = await start();
    const ask = async (size: number) =>
      (await platform.ask({ direct: true, pictures: [{ bytes: middlegame, size }] })).text;
    expect(await ask(90 * 2 ** 20)).toMatch(/Telegram gives bots no file over 20 MB/);
    platform.fail(/getFile/, { answer: refuse(400, 'Bad Request: file is too big') });
    expect(await ask(0)).toMatch(/Telegram gives bots no file over 20 MB/);
    expect(platform.downloads).toEqual([]);
  });

  test('an animation is fetched only on request, and named as a video', async () => {
    const { platform } = await start();
    const bytes = Buffer.from('\0\0\0\x18ftypmp42\0\0\0\0mp42isom', 'latin1');
    const replyTo = platform.post({
      pictures: [{ bytes, name: 'a.gif', type: 'video/mp4' }],
      extra: { animation: {} },
    });
    expect((await platform.ask({ text: '/scan', replyTo })).text).toMatch(/video/);
    expect(platform.downloads).toHaveLength(1);
  });

  test("an album's pictures may each have a caption, and a latecomer gets no second answer", async () => {
    const world = await start();
    const { platform } = world;
    const extra = { media_group_id: 'album' };
    const first = platform.post({ pictures, text: 'White to move', extra });
    const second = platform.post({ pictures: [endgame], text: 'Black to move', extra });
    platform.repeat(second);
    const answer = await platform.answerTo(first);
    expect(answer.text).toMatch(new RegExp(`Board 1 of 2.*${MIDDLEGAME} w`, 's'));
    await platform.press(answer, 'Next');
    expect(fenOf(answer)).toContain(`${ENDGAME} b`);
    platform.post({ pictures, extra });
    await world.restart();
    platform.repeat(second, { caption: 'edited' });
    expect(await world.finish()).toHaveLength(1);
  });

  test('someone else gets the PGN through a start link', async () => {
    const { platform } = await start();
    const answer = await platform.ask({ pictures: [middlegame, endgame] });
    const { chat, file } = await platform.followLink((await platform.press(answer, 'PGN', stranger))!, stranger);
    expect([chat, String(file!.bytes)]).toEqual([stranger, expect.stringContaining(ENDGAME)]);
    expect((await platform.followLink(`https://t.me/x?start=open_${'0'.repeat(20)}_0`, stranger)).text).toMatch(
      /^Sorry/,
    );
  });

  test('our board is known in a forward that hides its sender', async () => {
    const world = await start();
    world.platform.forward(await world.platform.ask({ pictures }), { extra: { forward_origin: undefined } });
    expect(await world.finish()).toHaveLength(1);
  });
});

describe('topics and channels', () => {
  test("an answer stays in its topic, and a topic's creation is nothing to reply to", async () => {
    const world = await start();
    const { platform } = world;
    expect((await platform.ask({ pictures, ...inTopic(5) })).raw.message_thread_id).toBe(5);
    platform.post({ pictures: [noBoard], ...inTopic(5) });
    platform.post({ text: 'fix Ne4', ...inTopic(5) });
    expect(fenOf(await platform.ask({ pictures, extra: { message_thread_id: 9 } }))).toBeDefined();
    expect(await world.finish()).toHaveLength(2);
  });

  test('each topic has settings of its own', async () => {
    const world = await start();
    const { platform } = world;
    await platform.press(await platform.command('settings', { user: moderator, ...inTopic(5) }), 'Off', moderator);
    await platform.press(await platform.command('settings', { user: moderator, chat: CHATS.forum }), 'Off', moderator);
    for (const options of [inTopic(5), inTopic(6), { chat: CHATS.forum }]) platform.post({ pictures, ...options });
    expect((await world.finish()).filter(fenOf).map(({ raw }) => raw.message_thread_id)).toEqual([6]);
  });

  test("a channel's post is answered once, although its discussion group repeats post and answer", async () => {
    const world = await start();
    const { platform } = world;
    const posted = platform.post({ pictures, chat: CHATS.channel, text: '/scan' });
    platform.mirror(posted);
    const answer = await platform.answerTo(posted);
    platform.mirror(answer);
    platform.post({ chat: CHATS.channel, text: 'fix black to move', replyTo: answer });
    expect(await world.finish()).toEqual([answer]);
    expect(fenOf(answer)).toContain(' b ');
  });

  test('the discussion group gets the answer when the channel cannot', async () => {
    const { platform } = await start();
    platform.fail(/sendPhoto/, { answer: refuse(400, 'Bad Request: need administrator rights in the channel chat') });
    const mirror = platform.mirror(platform.post({ pictures, chat: CHATS.channel }));
    expect(fenOf(await platform.answerTo(mirror))).toContain(MIDDLEGAME);
  });

  test('an anonymous admin is a moderator, and a member who posts as a channel is not', async () => {
    const { platform } = await start();
    const as = (chat: string) => ({ fromBot: true, extra: { sender_chat: describeChat(chat) } });
    expect(fenOf(await platform.ask({ pictures, ...as(CHATS.group) }))).toBeDefined();
    expect(labelsOf(await platform.command('settings', as(CHATS.group)))).toHaveLength(2);
    expect((await platform.command('settings', as(CHATS.channel))).text).toMatch(/Only moderators/);
  });

  test('settings follow a group that becomes a supergroup, and go when the bot is removed', async () => {
    const { platform } = await start();
    await platform.press(await platform.command('settings', { user: moderator, chat: '-5' }), 'On request', moderator);
    platform.post({ chat: '-5', extra: { migrate_to_chat_id: Number(CHATS.group) } });
    const readMode = async () => labelsOf(await platform.command('settings', { user: moderator }))[0];
    expect(await readMode()).toContain('✓ On request');

    const answer = await platform.ask({ pictures, mention: true });
    platform.changeMembership(CHATS.group, 'member', 'kicked');
    expect(await readMode()).toContain('✓ Automatic');
    expect(await platform.press(answer, 'Rotate')).toMatch(/no longer know/);
  });
});

describe('presses', () => {
  test('Fix shows how to reply, and an unreachable or old message is explained', async () => {
    const { platform } = await start();
    const answer = await platform.ask({ pictures });
    expect(await platform.press(answer, 'Fix')).toMatch(/reply to it with fix Ne4/);
    expect(await platform.pressData({ raw: { ...answer.raw, date: 0 } }, answer.buttons[0][0].data!)).toMatch(/^Sorry/);
    platform.fail(/deleteMessage/, { answer: refuse(400, "Bad Request: message can't be deleted for everyone") });
    expect(await platform.press(answer, 'Delete')).toMatch(/48 hours/);
  });
});

describe('polling and sending', () => {
  test('a 409 shows in the status until the other program stops', async () => {
    const world = await start({
      connects: false,
      prepare: (platform) => platform.fail(/getUpdates/, { answer: refuse(409, 'Conflict'), times: Infinity }),
    });
    await expect.poll(() => world.status()).toEqual({ ok: false, detail: expect.stringContaining('another program') });
    world.platform.heal();
    expect(fenOf(await world.platform.ask({ pictures }))).toBeDefined();
    expect(world.status().ok).toBe(true);
  });

  test('polling outlasts faults, and says so meanwhile', async () => {
    const world = await start();
    const { platform } = world;
    platform.fail(/getUpdates/, { answer: { status: 200, html: '<html>' } });
    platform.fail(/getUpdates/, { answer: 'reset' });
    await platform.command('help');
    await platform.until(() => world.logged.some((line) => line.includes('cannot connect')));
    expect(fenOf(await platform.ask({ pictures }))).toBeDefined();
    expect(world.status().ok).toBe(true);
  });

  test('a slow scan holds up nothing else', async () => {
    const { scan, started, release } = holdScans();
    const { platform } = await start({ scan });
    platform.post({ pictures });
    await started;
    expect((await platform.command('help')).text).toContain('Post a picture');
    release();
  });

  test('a send that fails with a 5xx is not repeated, and the asker is told', async () => {
    const { platform } = await start();
    platform.fail(/sendPhoto/, { answer: { status: 502, html: '<html>' } });
    expect((await platform.ask({ pictures, direct: true })).text).toMatch(/Telegram had a fault.*try again/);
    expect(platform.calls(/sendPhoto/)).toHaveLength(1);
  });
});
