import { expect, test } from 'vitest';
import { makeAnswerReply, looksLikeAnswer } from '../../src/chat/answer-reply.ts';
import { setBottom } from '../../src/chat/boards.ts';
import { note } from '../../src/chat/reply.ts';
import { makePayload } from '../../src/discord/payloads.ts';
import { COLOURS, PIECES, opposite, squareAt } from '../../src/position/board.ts';
import { homeCastling, makeFen } from '../../src/position/fen.ts';
import { BOTTOM_BASES, TURN_BASES } from '../../src/scanner/types.ts';
import { makeAlertFields, makeSend } from '../../src/telegram/payloads.ts';
import { findDiscordViolations, findTelegramViolations, stripHtml } from '../stand-ins/limits.ts';
import { fc } from '../support/properties.ts';

const square = fc.nat(63).map(squareAt);
const colour = fc.constantFrom(...COLOURS);
const squares = fc.constantFrom(1, 8, 64).chain((weight) =>
  fc.array(fc.oneof({ arbitrary: fc.constant(null), weight }, { arbitrary: fc.constantFrom(...PIECES), weight: 4 }), {
    minLength: 64,
    maxLength: 64,
  }),
);
const keptBoard = fc.record({
  fen: fc
    .tuple(squares, colour)
    .map(([board, turn]) => makeFen({ board, turn, castling: homeCastling(board), enPassant: null })),
  bottom: colour,
  bottomBasis: fc.constantFrom(...BOTTOM_BASES),
  turnBasis: fc.constantFrom(...TURN_BASES),
  overruled: fc.constantFrom(null, 'bottom' as const, 'turn' as const),
  lastMove: fc.option(fc.record({ from: square, to: square })),
  uncertain: fc.uniqueArray(square, { maxLength: 64 }),
});
const hostile = fc.string({ unit: fc.constantFrom(...'<b>&;*_`|~\\[]()#@ a😀'), size: 'large', minLength: 1 });

test("any answer fits both platforms' limits, in two rows, and is known again as ours", async () => {
  const content = fc.record({
    board: keptBoard,
    count: fc.constantFrom(1, 60),
    notes: fc.array(hostile),
    spoiler: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(content, async ({ board, count, ...rest }) => {
      const reply = await makeAnswerReply(
        'f'.repeat(20),
        { boards: Array(count).fill(board), shown: count - 1, ...rest },
        true,
      );
      const request = {
        name: 'send',
        query: {},
        uploads: [{ field: '', name: '', bytes: Buffer.from(reply.file!.bytes) }],
      };
      const [discord, telegram] = [makePayload(reply).body, makeSend(reply, 'bot', {}).fields];
      expect(findDiscordViolations({ ...request, body: discord })).toEqual([]);
      expect(findTelegramViolations({ ...request, body: telegram })).toEqual([]);
      expect(reply.buttons).toHaveLength(2);
      expect([String(discord.content), stripHtml(String(telegram.caption))].map(looksLikeAnswer)).toEqual([true, true]);
    }),
  );
});

test('text stays text in Markdown, in HTML and in an alert', () => {
  fc.assert(
    fc.property(hostile, (text) => {
      const markdown = String(makePayload(note(text)).body.content);
      expect(markdown.replace(/\\./g, '')).not.toMatch(/[\\*_~`|<>[\]#]/);
      expect(markdown.replace(/\\(.)/g, '$1')).toBe(text);
      const html = String(makeSend(note(text), 'bot', {}).fields.text);
      expect([html.includes('<'), stripHtml(html)]).toEqual([false, text]);
      expect(makeAlertFields(note(text), 'bot').text).toMatch(/^\P{Cs}{1,200}$/u);
    }),
  );
});

test('rotating twice restores the position and its marks', () => {
  fc.assert(
    fc.property(keptBoard, (board) => {
      const { fen, bottom, uncertain, lastMove } = board;
      expect(setBottom(setBottom(board, opposite(bottom)), bottom)).toMatchObject({ fen, bottom, uncertain, lastMove });
    }),
  );
});
