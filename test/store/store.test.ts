import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { expect, onTestFinished, test, vi } from 'vitest';
import { makeAnswerReply } from '../../src/chat/answer-reply.ts';
import { makePayload } from '../../src/discord/payloads.ts';
import { DATABASE_NAME } from '../../src/store/database.ts';
import { Store } from '../../src/store/store.ts';
import { temporaryFolder } from '../support/processes.ts';

const FORMAT_1 = readFileSync(new URL('format-1.sql', import.meta.url), 'utf8');
const SPACE = { bot: 'telegram:7', space: '-1' };
const ID = '0123456789abcdef0123';

function writeDatabase(sql: string, damage: (bytes: Buffer) => Buffer = (bytes) => bytes) {
  const folder = temporaryFolder();
  const path = join(folder, DATABASE_NAME);
  new Database(path).exec(sql);
  writeFileSync(path, damage(readFileSync(path)));
  return { folder, path };
}

function open(folder: string): Store {
  const store = new Store(folder);
  onTestFinished(() => store.close());
  return store;
}

test('a database in format 1 opens, with its settings and answers', async () => {
  const store = open(writeDatabase(FORMAT_1).folder);
  expect([null, '5', '6'].map((channel) => store.readSettings(SPACE, channel))).toEqual([
    { hints: 'on' },
    { scanning: 'request' },
    {},
  ]);
  const answer = store.findAnswer(SPACE.bot, 'reply', '-1:12')!;
  expect(answer).toMatchObject({ id: ID, request: '-1:11', source: '-1:10', owners: ['101', '102'] });
  expect(makePayload(await makeAnswerReply(ID, answer.content!, false)).body.content).toMatch(
    /^\|\|\*\*Black to move\*\* · seen from Black's side · last move e2–e4.*4k3.*check e8/s,
  );
});

test("one bot does not see another's rows", () => {
  const store = open(writeDatabase(FORMAT_1).folder);
  expect(store.findAnswer('telegram:8', 'id', ID)).toBeNull();
  store.removeSpace({ ...SPACE, bot: 'telegram:8' });
  expect(store.findAnswer(SPACE.bot, 'id', ID)).not.toBeNull();
});

test.each([
  ['newer', () => writeDatabase(`${FORMAT_1} PRAGMA user_version = 99`), /newer fenlens.*Upgrade/],
  ["another program's", () => writeDatabase('CREATE TABLE notes (text)'), /not a fenlens database/],
  ['truncated', () => writeDatabase(FORMAT_1, (bytes) => bytes.subarray(0, 5000)), /is damaged.*backup/],
  ['overwritten at its start', () => writeDatabase(FORMAT_1, (bytes) => bytes.fill(1, 0, 64)), /is damaged/],
  ['overwritten further in', () => writeDatabase(FORMAT_1, (bytes) => bytes.fill(255, 8192, 12_288)), /is damaged/],
])('a file that is %s is refused and left as it is', (_, write, message) => {
  const { folder, path } = write();
  const before = readFileSync(path);
  expect(() => new Store(folder)).toThrow(message);
  expect([readFileSync(path).equals(before), readdirSync(folder)]).toEqual([true, [DATABASE_NAME]]);
});

test('a data folder that cannot be made is explained', () => {
  expect(() => new Store(writeDatabase(FORMAT_1).path)).toThrow(/Cannot open.*FENLENS_DATA_DIR/);
});

test('after 30 days an answer is gone from the disk, even if it was changed since; settings stay', () => {
  const { folder } = writeDatabase(FORMAT_1);
  const store = open(folder);
  const readDisk = () =>
    readdirSync(folder)
      .map((name) => readFileSync(join(folder, name), 'latin1'))
      .join();
  const [start, day] = [Date.now(), 24 * 60 * 60 * 1000];
  const clock = vi.spyOn(Date, 'now').mockReturnValue(start + 29 * day);
  onTestFinished(() => clock.mockRestore());
  store.saveAnswer({ ...store.findAnswer(SPACE.bot, 'id', ID)!, reply: '-1:13' });
  store.removeExpired();
  expect(readDisk()).toContain('4k3/8');

  clock.mockReturnValue(start + 30 * day);
  store.removeExpired();
  expect(readDisk()).not.toContain('4k3/8');
  expect(store.readSettings(SPACE, null)).toEqual({ hints: 'on' });
});
