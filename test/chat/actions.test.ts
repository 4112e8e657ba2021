import { expect, test } from 'vitest';
import {
  type Action,
  COLOUR_VERBS,
  PLAIN_VERBS,
  SETTING_VALUES,
  makeAction,
  makeAnswerId,
  parseAction,
} from '../../src/chat/actions.ts';
import { COLOURS } from '../../src/position/board.ts';
import { fc } from '../support/properties.ts';

const target = { answer: fc.stringMatching(/^[0-9a-f]{20}$/), board: fc.nat(99) };
const settings = Object.entries(SETTING_VALUES).flatMap(([name, values]) => [
  ...values.flatMap((value) => ['space', 'channel'].map((scope) => ({ verb: 'set', scope, name, value }))),
  { verb: 'set', scope: 'channel', name, value: null },
]);
const actions = fc.oneof(
  fc.record({ verb: fc.constantFrom(...COLOUR_VERBS), colour: fc.constantFrom(...COLOURS), ...target }),
  fc.record({ verb: fc.constantFrom(...PLAIN_VERBS), ...target }),
  fc.constantFrom(...settings),
) as fc.Arbitrary<Action>;

test('the data of buttons in old messages keeps its meaning', () => {
  const answer = '0123456789abcdef0123';
  expect(parseAction(`bottom_${answer}_2_black`)).toEqual({ verb: 'bottom', answer, board: 2, colour: 'black' });
  expect(parseAction('set_channel_hints_inherit')).toEqual({
    verb: 'set',
    scope: 'channel',
    name: 'hints',
    value: null,
  });
  expect(parseAction(`pgn_${makeAnswerId()}_0`)).toMatchObject({ verb: 'pgn' });
});

test("every action comes back from data that fits Telegram's callbacks and start links", () => {
  fc.assert(
    fc.property(actions, (action) => {
      expect(makeAction(action)).toMatch(/^[\w-]{1,64}$/);
      expect(parseAction(makeAction(action))).toEqual(action);
    }),
  );
});

test('tampered data is refused, unless it is exactly the data of some action', () => {
  const insert = fc.oneof(fc.string({ unit: 'binary', maxLength: 3 }), fc.constantFrom('0', '_', '\n', '_white', '-1'));
  fc.assert(
    fc.property(actions, fc.nat(45), fc.nat(8), insert, (action, start, length, text) => {
      const data = [...makeAction(action)].toSpliced(start, length, text).join('');
      const parsed = parseAction(data);
      expect(parsed && makeAction(parsed)).toBeOneOf([null, data]);
    }),
  );
});
