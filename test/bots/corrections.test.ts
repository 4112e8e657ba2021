import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DiscordStandIn } from '../stand-ins/discord.ts';
import { type BotMessage, USERS } from '../stand-ins/stand-in.ts';
import type { TelegramStandIn } from '../stand-ins/telegram.ts';
import { ENDGAME } from '../support/pictures.ts';
import { PICTURES, PLATFORMS, expectBoard, fenOf, startWorld } from './world.ts';

const ROTATED = [...ENDGAME].toReversed().join('');
const WITH_KNIGHT = ENDGAME.replace('3R3P', '3RN2P');
const { stranger, moderator, asker, poster } = USERS;

/** Opens the private copy that a press or an invitation leads to. */
async function openCopy(platform: DiscordStandIn | TelegramStandIn, message: BotMessage, label: string) {
  const url = message.buttons.flat().find((button) => button.label === label)!.url;
  const outcome = url ?? (await platform.press(message, label, stranger));
  return platform instanceof DiscordStandIn ? platform.messages.at(-1)! : platform.followLink(outcome!, stranger);
}

describe.each(PLATFORMS)('%s', (_name, Kind) => {
  const startWithAnswer = async () => {
    const world = await startWorld(Kind);
    return { world, platform: world.platform, answer: await world.platform.ask({ pictures: [PICTURES.endgame] }) };
  };

  test('Rotate and Switch turn change FEN, links and picture in the same message', async () => {
    const { world, platform, answer } = await startWithAnswer();
    await platform.press(answer, 'Rotate');
    await expectBoard(answer, `${ROTATED} w - - 0 1`, 'black');
    await platform.press(answer, 'Switch turn');
    await expectBoard(answer, `${ROTATED} b - - 0 1`, 'black');
    expect(answer.text).not.toContain('guess');
    await platform.press(answer, 'Rotate');
    await expectBoard(answer, `${ENDGAME} b - - 0 1`);
    expect(await world.finish()).toEqual([answer]);
  });

  test('presses at the same moment lose nothing and undo nothing', async () => {
    const { platform, answer } = await startWithAnswer();
    const outcomes = await Promise.all([
      platform.press(answer, 'Rotate', poster),
      platform.press(answer, 'Rotate', moderator),
      platform.press(answer, 'Switch turn', moderator),
    ]);
    expect(outcomes).toEqual([undefined, undefined, undefined]);
    await expectBoard(answer, `${ROTATED} b - - 0 1`, 'black');
  });

  test('a reply that starts with "fix" corrects the board; any other leaves it alone', async () => {
    const { world, platform, answer } = await startWithAnswer();
    for (const text of ['Ne4', 'fixed it? Rd7!', 'I would fix Ne4']) platform.post({ text, replyTo: answer });
    platform.post({ text: 'Fix Ne4', replyTo: answer });
    await platform.until(() => answer.edits === 1);
    await expectBoard(answer, `${WITH_KNIGHT} w - - 0 1`);

    platform.post({ text: 'fix black queen d1, e4 empty', replyTo: answer, mention: true, user: moderator });
    expect(await world.finish()).toEqual([answer]);
    await expectBoard(answer, `${ENDGAME.replace(/8$/, '3q4')} w - - 0 1`);
  });

  test('a fix that cannot be made says why, changes nothing and repeats none of the words', async () => {
    const { platform, answer } = await startWithAnswer();
    const fix = async (text: string) => (await platform.ask({ text, replyTo: answer })).text;
    const refusal = await fix('fix Ne4, <b>@everyone**');
    expect(refusal).toMatch(/did not understand.*fix Ne4/);
    expect(refusal).not.toContain('everyone');
    expect(await fix('fix castling K')).toMatch(/needs its king and rook/);
    expect((await platform.ask({ mention: true, replyTo: answer })).text).toMatch(/my own board/);
    expect(answer.edits).toBe(0);
  });

  test('the poster and the asker both own an answer', async () => {
    const { platform } = await startWorld(Kind);
    const replyTo = platform.post({ pictures: [PICTURES.endgame], minutesAgo: 60 });
    const answer = await platform.ask({ user: asker, mention: true, replyTo });
    await platform.press(answer, 'Rotate', asker);
    await platform.press(answer, 'Switch turn', poster);
    expect(fenOf(answer)).toBe(`${ROTATED} b - - 0 1`);
  });

  test('anyone else gets a private copy, which is theirs to change', async () => {
    const { platform, answer } = await startWithAnswer();
    const copy = await openCopy(platform, answer, 'Rotate');
    expect(copy.onlyFor).toBe(stranger);
    await expectBoard(copy, `${ROTATED} w - - 0 1`, 'black');
    await platform.press(copy, 'Switch turn', stranger);
    expect(fenOf(copy)).toBe(`${ROTATED} b - - 0 1`);

    const invitation = await platform.ask({ user: stranger, text: 'fix Ne4', replyTo: answer });
    const fixed = await openCopy(platform, invitation, 'Open my copy');
    expect([fixed.onlyFor, fenOf(fixed)]).toEqual([stranger, `${WITH_KNIGHT} w - - 0 1`]);
    expect(answer.edits).toBe(0);
  });

  test('only owners and moderators delete', async () => {
    const { platform, answer } = await startWithAnswer();
    expect(await platform.press(answer, 'Delete', stranger)).toMatch(/Only the poster/);
    expect(answer.deleted).toBe(false);
    await platform.press(answer, 'Delete', moderator);
    expect(answer.deleted).toBe(true);
    expect(await platform.press(answer, 'Rotate')).toMatch(/no longer know/);
  });

  test('the FEN can be copied alone', async () => {
    const { platform, answer } = await startWithAnswer();
    const copied = answer.buttons[1][2].copy ?? (await platform.press(answer, 'Copy FEN', stranger));
    expect(copied).toBe(`${ENDGAME} w - - 0 1`);
    expect(answer.text).toMatch(/^(`|<code>)\S+ w - - 0 1(`|<\/code>)$/m);
  });

  test('buttons work after a restart, and for 30 days', async () => {
    const { world, platform, answer } = await startWithAnswer();
    await platform.press(answer, 'Rotate');
    await world.restart();
    const [start, day] = [Date.now(), 24 * 60 * 60 * 1000];
    const clock = vi.spyOn(Date, 'now').mockReturnValue(start + 29 * day);
    onTestFinished(() => clock.mockRestore());
    await platform.press(answer, 'Switch turn');
    expect(fenOf(answer)).toBe(`${ROTATED} b - - 0 1`);
    clock.mockReturnValue(start + 31 * day);
    expect(await platform.press(answer, 'Rotate')).toMatch(/Sorry.*30 days/);
  });

  test('forged button data gets a polite refusal', async () => {
    const { platform, answer } = await startWithAnswer();
    const own = await platform.ask({ user: stranger, pictures: [PICTURES.middlegame] });
    const [rotate, , , remove] = own.buttons[0].map(({ data }) => data!);
    const forgeries = ['x', "'; DROP TABLE answers", `delete_${'0'.repeat(20)}_0`, rotate, remove];
    for (const data of forgeries) expect(await platform.pressData(answer, data, stranger)).toMatch(/^Sorry/);
    expect(await platform.pressData(own, rotate.replace('_0_', '_7_'), stranger)).toMatch(/^Sorry/);
    expect([answer.edits, answer.deleted, own.edits, own.deleted]).toEqual([0, false, 0, false]);
  });
});
