import { Chess } from 'chess.js';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { STARTING_PLACEMENT } from '../../src/position/fen.ts';
import { USERS } from '../stand-ins/stand-in.ts';
import { ENDGAME, MIDDLEGAME, blank, diagram, toBmp } from '../support/pictures.ts';
import { PICTURES, PLATFORMS, expectBoard, fenOf, labelsOf, linkOf, startWorld } from './world.ts';

const { middlegame, endgame, fromWhite, fromBlack, noBoard } = PICTURES;
const KINGLESS = MIDDLEGAME.replace('r1bq1rk1', 'r1bq1r2');

describe.each(PLATFORMS)('%s', (_name, Kind) => {
  test('a posted picture gets one compact answer', async () => {
    const world = await startWorld(Kind);
    const answer = await world.platform.ask({ pictures: [middlegame] });
    await expectBoard(answer, `${MIDDLEGAME} w - - 0 1`);
    expect(answer.text.split('\n')).toHaveLength(2);
    expect(answer.text).toMatch(/White to move.* \(a guess\) · probably seen from White's side/);
    expect(linkOf(answer, 'Lichess')).toMatch(/^https:\/\/lichess.org\/analysis\//);
    expect(labelsOf(answer)).toEqual([
      ['Rotate', 'Switch turn', 'Fix', 'Delete'],
      ['Lichess', 'Chess.com', 'Copy FEN'],
    ]);
    expect(await world.finish()).toHaveLength(1);
  });

  test("a picture from Black's side is drawn and linked from there", async () => {
    const { platform } = await startWorld(Kind);
    await expectBoard(await platform.ask({ pictures: [fromBlack], direct: true }), `${MIDDLEGAME} b - - 0 1`, 'black');
  });

  test('unasked in a shared chat, it is silent about all but a plausible board from a person', async () => {
    const world = await startWorld(Kind);
    const { platform } = world;
    for (const picture of [noBoard, await diagram(STARTING_PLACEMENT), await diagram(KINGLESS), Buffer.from('text')]) {
      platform.post({ pictures: [picture] });
    }
    platform.post({ pictures: [middlegame], fromBot: true, mention: true });
    platform.post({ text: 'Black to move, I think' });
    expect(await world.finish()).toEqual([]);
    expect(platform.downloads).toHaveLength(4);
  });

  test.each([
    [['a2', 'b2', 'd2'], /Please check a2, b2 and d2/],
    [['a2', 'b2', 'd2', 'f2'], null],
  ] as const)('with doubts about %j, an unasked answer matches %s', async (uncertain, expected) => {
    const world = await startWorld(Kind, {
      scan: (real) => async (bytes, options) => {
        const result = await real(bytes, options);
        return { ...result, boards: result.boards.map((board) => ({ ...board, uncertain: [...uncertain] })) };
      },
    });
    world.platform.post({ pictures: [middlegame] });
    const texts = (await world.finish()).map(({ text }) => text);
    expect(texts).toEqual(expected ? [expect.stringMatching(expected)] : []);
  });

  test('someone who asks is always answered, and told what to do instead', async () => {
    const { platform } = await startWorld(Kind, { config: { maxBytes: 2 ** 20 } });
    const ask = async (...pictures: any[]) => (await platform.ask({ mention: true, pictures })).text;
    expect(await ask()).toMatch(/I see no picture\. (Attach|Reply)/);
    expect(await ask(noBoard)).toMatch(/no chess board.*Send a screenshot/);
    expect(await ask({ bytes: Buffer.from('%PDF-1.7\n'), name: 'a.pdf', type: 'application/pdf' })).toMatch(/PDF/);
    expect(await ask({ bytes: middlegame, size: 2 * 2 ** 20 })).toMatch(/limit of 1 MB/);
    expect(await ask(await diagram(STARTING_PLACEMENT))).toContain(`${STARTING_PLACEMENT} w KQkq`);
    expect(platform.downloads).toHaveLength(3);
    expect((await platform.ask({ direct: true, pictures: [noBoard] })).text).toMatch(/no chess board/);
    expect((await platform.ask({ direct: true, text: 'hello' })).text).toMatch(/I see no picture/);
  });

  test('an illegal position is shown as read, with the reason and the editor', async () => {
    const { platform } = await startWorld(Kind);
    const answer = await platform.ask({ direct: true, pictures: [await diagram(KINGLESS)] });
    expect(answer.text).toContain(`${KINGLESS} w`);
    expect(answer.text).toContain('Not a legal position. Black has no king.');
    expect(linkOf(answer, 'Lichess editor')).toContain('lichess.org/editor/');
    expect(labelsOf(answer).flat()).not.toContain('Hint');
  });

  test('a mention in a reply scans that picture, with the side that it names', async () => {
    const { platform } = await startWorld(Kind);
    const replyTo = platform.post({ pictures: [fromBlack], fromBot: true });
    const answer = await platform.ask({ user: USERS.asker, mention: true, text: 'Black, please', replyTo });
    await expectBoard(answer, `${MIDDLEGAME} b - - 0 1`, 'black');
    expect(answer.text).not.toContain('guess');
  });

  test("a message's own picture goes before the one that it replies to, in one answer", async () => {
    const world = await startWorld(Kind);
    const replyTo = world.platform.post({ pictures: [middlegame], fromBot: true });
    world.platform.post({ mention: true, pictures: [endgame], replyTo });
    expect((await world.finish()).map(fenOf)).toEqual([expect.stringContaining(ENDGAME)]);
  });

  test('it says when the picture overrules the side', async () => {
    const { platform } = await startWorld(Kind);
    const answer = await platform.ask({ text: '/scan black', pictures: [fromWhite] });
    await expectBoard(answer, `${MIDDLEGAME} b - - 0 1`, 'white');
    expect(answer.text).toContain('You said Black, but the picture shows White at the bottom.');
  });

  test('it shows the last move, and turns it with the board', async () => {
    const { platform } = await startWorld(Kind, {
      scan: (real) => async (bytes, options) => {
        const result = await real(bytes, options);
        return { ...result, boards: [{ ...result.boards[0], lastMove: { from: 'b7', to: 'b5' } }] };
      },
    });
    const answer = await platform.ask({ pictures: [middlegame] });
    expect(answer.text).toContain('last move b7–b5');
    await platform.press(answer, 'Rotate');
    expect(answer.text).toContain('last move g2–g4');
    await platform.press(answer, 'Switch turn');
    expect(answer.text).not.toContain('last move');
  });

  test("words set the turn and not the way up; the asker's beat the poster's", async () => {
    const { platform } = await startWorld(Kind);
    const replyTo = platform.post({ text: 'Ход чёрных. Найдите лучший ход!', pictures: [middlegame] });
    await expectBoard(await platform.answerTo(replyTo), `${MIDDLEGAME} b - - 0 1`);
    await expectBoard(await platform.ask({ mention: true, replyTo }), `${MIDDLEGAME} b - - 0 1`);
    await expectBoard(await platform.ask({ mention: true, text: 'white to play', replyTo }), `${MIDDLEGAME} w - - 0 1`);
  });

  test('image files count whatever they are called; other files are not fetched unasked', async () => {
    const world = await startWorld(Kind);
    const files = [
      { bytes: await toBmp(middlegame), name: 'доска 1.bmp', type: 'application/x-unknown' },
      { bytes: await sharp(middlegame).webp().toBuffer(), name: 'board', type: '' },
      { bytes: middlegame, name: 'board.txt', type: 'image/jpeg' },
      { bytes: middlegame, name: 'notes.zip', type: 'application/zip' },
    ];
    for (const file of files) world.platform.post({ pictures: [file] });
    expect((await world.finish()).map(fenOf)).toEqual(Array(3).fill(`${MIDDLEGAME} w - - 0 1`));
    expect(world.platform.downloads).toHaveLength(3);
  });

  test('several pictures give one reply that steps through them and sends them all, corrected, as PGN', async () => {
    const world = await startWorld(Kind);
    const { platform } = world;
    const answer = await platform.ask({ text: 'Black to move', pictures: [middlegame, Buffer.from('text'), endgame] });
    expect(answer.text).toMatch(/Board 1 of 2.*I could not read 1 of the 3 pictures/s);
    expect(labelsOf(answer)[1]).toEqual(['Lichess', 'Chess.com', 'Copy FEN', 'PGN', 'Next ›']);
    await platform.press(answer, 'Next');
    await expectBoard(answer, `${ENDGAME} b - - 0 1`);
    await platform.press(answer, 'Switch turn');
    await platform.press(answer, 'Next');
    await expectBoard(answer, `${MIDDLEGAME} b - - 0 1`);

    await platform.press(answer, 'PGN');
    const [, { file }, ...others] = await world.finish();
    const fens = String(file!.bytes)
      .split(/\n(?=\[Event)/)
      .map((game) => {
        const chess = new Chess();
        chess.loadPgn(game);
        return chess.fen();
      });
    expect([file!.name, fens, others]).toEqual(['boards.pgn', [`${MIDDLEGAME} b - - 0 1`, `${ENDGAME} w - - 0 1`], []]);
  });

  test('two boards in one picture give one reply', async () => {
    const { platform } = await startWorld(Kind);
    const boards = [middlegame, endgame].map((input, index) => ({ input, left: 60 + 720 * index, top: 60 }));
    const answer = await platform.ask({ pictures: [await blank(1480, 760).composite(boards).png().toBuffer()] });
    expect(answer.text).toMatch(new RegExp(`Board 1 of 2.*${MIDDLEGAME}`, 's'));
    await platform.press(answer, 'Next');
    expect(answer.text).toMatch(new RegExp(`Board 2 of 2.*${ENDGAME}`, 's'));
  });

  test("one picture's own marker beats the caption that several share", async () => {
    const { platform } = await startWorld(Kind, {
      scan: (real) => async (bytes, options) => {
        const result = await real(bytes, options);
        const isMarked = endgame.equals(bytes) && !options?.captionTurn;
        return isMarked ? { ...result, boards: [{ ...result.boards[0], turnBasis: 'printed' }] } : result;
      },
    });
    const answer = await platform.ask({ text: 'Black to move', pictures: [middlegame, endgame] });
    expect(fenOf(answer)).toBe(`${MIDDLEGAME} b - - 0 1`);
    await platform.press(answer, 'Next');
    expect(fenOf(answer)).toBe(`${ENDGAME} w - - 0 1`);
  });

  test('a spoilered picture gets a spoilered answer, also after an edit', async () => {
    const { platform } = await startWorld(Kind);
    const answer = await platform.ask({ pictures: [middlegame], spoiler: true });
    for (const turn of ['w', 'b']) {
      expect(answer.spoiler).toBe(true);
      expect(fenOf(answer)).toContain(` ${turn} `);
      for (const line of answer.text.split('\n')) expect(line).toMatch(/^(\|\|.+\|\||<tg-spoiler>.+<\/tg-spoiler>)$/);
      await platform.press(answer, 'Switch turn');
    }
  });

  test('a forwarded picture is read, but not our own board', async () => {
    const world = await startWorld(Kind);
    const { platform } = world;
    const answer = await platform.answerTo(platform.forward(platform.post({ pictures: [middlegame], fromBot: true })));
    expect(fenOf(answer)).toContain(MIDDLEGAME);
    platform.post({ pictures: [noBoard], replyTo: platform.forward(answer) });
    expect(await world.finish()).toHaveLength(1);
  });

  test('a repeat or an edit gives no second answer, even after a restart and a deletion', async () => {
    const world = await startWorld(Kind);
    const { platform } = world;
    const posted = platform.post({ pictures: [middlegame] });
    const repeat = () =>
      [undefined, { caption: '/scan', content: '/scan' }].forEach((edit) => platform.repeat(posted, edit));
    repeat();
    await platform.press(await platform.answerTo(posted), 'Delete');
    await world.restart();
    repeat();
    expect(await world.finish()).toHaveLength(1);
    expect(platform.downloads).toHaveLength(1);
  });

  test('an edit gives no unasked answer to a picture that was read on request', async () => {
    const world = await startWorld(Kind);
    const replyTo = world.platform.post({ pictures: [middlegame], minutesAgo: 60 });
    await world.platform.ask({ mention: true, replyTo });
    world.platform.repeat(replyTo, { date: Math.floor(Date.now() / 1000), timestamp: new Date().toISOString() });
    expect(await world.finish()).toHaveLength(1);
  });

  test('an edit may ask about a picture that was passed over, once', async () => {
    const world = await startWorld(Kind);
    const posted = world.platform.post({ pictures: [noBoard] });
    for (let time = 0; time < 2; time++) world.platform.repeat(posted, { caption: '/scan', content: '/scan' });
    expect((await world.finish()).map(({ text }) => text)).toEqual([expect.stringContaining('no chess board')]);
  });

  test('a stale backlog is skipped, except for what was asked', async () => {
    const world = await startWorld(Kind);
    const post = (options: object) => world.platform.post({ pictures: [middlegame], minutesAgo: 60, ...options }).id;
    post({});
    const answered = [post({ mention: true }), post({ direct: true }), post({ minutesAgo: 2 })];
    expect((await world.finish()).map(({ replyTo }) => replyTo).sort()).toEqual(answered);
  });

  test.each([
    ['R5k1/5ppp/8/8/8/8/5PPP/6K1', 'Checkmate: White has won.'],
    ['7k/5Q2/8/8/8/8/6PP/6K1', 'Stalemate'],
  ])('%s is noted as %s', async (placement, remark) => {
    const { platform } = await startWorld(Kind);
    const answer = await platform.ask({ direct: true, text: 'black to move', pictures: [await diagram(placement)] });
    expect(answer.text).toContain(remark);
    expect(labelsOf(answer).flat()).not.toContain('Hint');
  });

  test('help explains the bot in a few lines', async () => {
    const { platform } = await startWorld(Kind);
    const { text } = await platform.command('help');
    expect(text).toMatch(/\/scan black.*fix Ne4.*\/settings/s);
    expect(text.split('\n')).toHaveLength(5);
    expect((await platform.ask({ mention: true, text: 'help!' })).text).toBe(text);
  });
});
