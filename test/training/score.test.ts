import { expect, test } from 'vitest';
import { findShortfalls } from '../../src/training/evaluate/floors.ts';
import { judgePicture } from '../../src/training/evaluate/score.ts';

const TRUTH = '4k3/8/8/8/8/8/4P3/4K3';
const UPSIDE_DOWN = '3K4/3P4/8/8/8/8/8/3k4';
const WRONG = '4k3/8/8/8/8/8/4B3/4K3';
const label = { file: 'a.png', kind: 'crop', tags: [], boards: [{ placement: TRUTH, bottom: 'white', turn: 'b' }] };
const found = (fen, extra = {}) => ({ fen, turn: 'black', uncertain: [], problems: [], ...extra });

test.each([
  ['exact', [found(TRUTH)], { read: true, exact: true, needlessDoubt: false, turn: true }],
  ['upside down', [found(UPSIDE_DOWN)], { read: true, exact: false, silentlyWrong: false }],
  ['silently wrong', [found(WRONG)], { read: false, silentlyWrong: true, turn: null }],
  ['wrong, with doubt', [found(WRONG, { uncertain: ['e2'] })], { silentlyWrong: false, needlessDoubt: false }],
  ['needless doubt', [found(TRUTH, { problems: ['x'], turn: 'white' })], { needlessDoubt: true, turn: false }],
  ['not found', [], { read: false, silentlyWrong: false }],
  ['only the first board counts', [found(WRONG), found(TRUTH)], { read: false }],
])('%s', (_, boards, verdict) => {
  expect(judgePicture(label, boards)).toMatchObject([verdict]);
});

test('either way up is exact where the label assumes the orientation', () => {
  expect(judgePicture({ ...label, tags: ['orientation-assumed'] }, [found(UPSIDE_DOWN)])[0].exact).toBe(true);
});

test('the floors fail a wrong screenshot and pass a right one', () => {
  const shortfalls = (fen) =>
    findShortfalls([{ label, verdicts: judgePicture(label, [found(fen)]), falseBoard: false }]);
  expect(shortfalls(TRUTH)).toEqual([]);
  expect(shortfalls(WRONG)).toHaveLength(2);
});
