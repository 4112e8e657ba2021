import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findStockfish } from '../../src/hints/stockfish.ts';
import { USERS } from '../stand-ins/stand-in.ts';
import { diagram } from '../support/pictures.ts';
import { temporaryFolder } from '../support/processes.ts';
import { PICTURES, PLATFORMS, fenOf, labelsOf, startWorld } from './world.ts';

const { moderator, stranger } = USERS;
const pictures = [PICTURES.middlegame];

/** A stand-in for an engine that dies as it starts. */
function writeBrokenEngine(): string {
  const path = join(temporaryFolder(), 'engine');
  writeFileSync(path, '#!/bin/sh\nkill -SEGV $$\n', { mode: 0o755 });
  return path;
}

describe.each(PLATFORMS)('%s', (_name, Kind) => {
  test('only moderators see and change the settings', async () => {
    const { platform } = await startWorld(Kind);
    expect((await platform.command('settings', { user: stranger })).text).toMatch(/Only moderators/);
    const panel = await platform.command('settings', { user: moderator });
    expect(labelsOf(panel).slice(0, 2)).toEqual([
      ['✓ Automatic', 'On request', 'Off'],
      ['Hints on', '✓ Hints off'],
    ]);
    expect(await platform.pressData(panel, panel.buttons[0][2].data!, stranger)).toMatch(/Only moderators/);
    expect(fenOf(await platform.ask({ pictures }))).toBeDefined();
  });

  test('scanning is automatic, on request or off, and stays so after a restart', async () => {
    const world = await startWorld(Kind);
    const { platform } = world;
    const panel = await platform.command('settings', { user: moderator });
    await platform.pressData(panel, panel.buttons[0][1].data!, moderator);
    expect(labelsOf(panel)[0]).toEqual(['Automatic', '✓ On request', 'Off']);
    await world.restart();
    platform.post({ pictures });
    expect(fenOf(await platform.ask({ pictures, mention: true }))).toBeDefined();

    await platform.pressData(panel, panel.buttons[0][2].data!, moderator);
    platform.post({ pictures });
    expect((await platform.ask({ pictures, mention: true })).text).toMatch(/Scanning is off here/);
    expect(await world.finish()).toHaveLength(3);
    expect(platform.downloads).toHaveLength(1);
  });

  test('hints are off in a shared chat until a moderator turns them on, and off again at once', async () => {
    const { platform } = await startWorld(Kind, { config: { stockfishPath: writeBrokenEngine() } });
    expect(labelsOf(await platform.ask({ pictures }))[0]).not.toContain('Hint');
    const panel = await platform.command('settings', { user: moderator });
    await platform.pressData(panel, panel.buttons[1][0].data!, moderator);
    const answer = await platform.ask({ pictures });
    expect(labelsOf(answer)[0]).toEqual(['Rotate', 'Switch turn', 'Fix', 'Hint', 'Delete']);
    await platform.pressData(panel, panel.buttons[1][1].data!, moderator);
    expect(await platform.press(answer, 'Hint')).toMatch(/Engine help is off here/);
  });

  test.skipIf(!findStockfish() && !process.env.CI)('Stockfish gives a hint, to the presser alone', async () => {
    const world = await startWorld(Kind);
    const mateInOne = await diagram('6k1/5ppp/8/8/8/8/5PPP/R5K1');
    const answer = await world.platform.ask({ direct: true, text: 'White to move', pictures: [mateInOne] });
    expect(answer.text).not.toContain('Ra8');
    expect(await world.platform.press(answer, 'Hint')).toMatch(
      /^Stockfish: White mates in 1\.\nBest line: 1\. Ra8\\?#$/,
    );
    expect((await world.finish()).slice(1).filter(({ onlyFor }) => !onlyFor)).toEqual([]);
  });

  test("the engine's crash does no harm, and one user cannot fill its queue", async () => {
    const { platform } = await startWorld(Kind, { config: { stockfishPath: writeBrokenEngine() } });
    const answer = await platform.ask({ direct: true, pictures });
    expect(await platform.press(answer, 'Hint')).toMatch(/engine gave no answer/);
    const more = await Promise.all(Array.from({ length: 10 }, () => platform.press(answer, 'Hint')));
    expect(more.at(-1)).toMatch(/more than I take at once/);
    await platform.press(answer, 'Switch turn');
    expect(answer.edits).toBe(1);
  });

  test('without Stockfish there is no button', async () => {
    const world = await startWorld(Kind, { config: { stockfishPath: join(temporaryFolder(), 'absent') } });
    expect(labelsOf(await world.platform.ask({ direct: true, pictures }))[0]).not.toContain('Hint');
    expect(world.logged.join()).toContain('FENLENS_STOCKFISH');
  });
});
