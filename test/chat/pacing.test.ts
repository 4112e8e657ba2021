import { expect, onTestFinished, test, vi } from 'vitest';
import { findLoginDelay } from '../../src/discord/logins.ts';
import { Gate } from '../../src/tasks/gate.ts';
import { Recent } from '../../src/tasks/recent.ts';
import { Turns } from '../../src/tasks/turns.ts';
import type { TelegramApi } from '../../src/telegram/api.ts';
import { Outbox } from '../../src/telegram/outbox.ts';

// The fake clock does not reach `timers/promises`.
vi.mock('node:timers/promises', () => ({
  setTimeout: (ms: number) => new Promise((resolve) => setTimeout(resolve, ms)),
}));

function useFakeClock(): void {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
}

test('a bot that restarts at once after every login keeps a reserve all day', () => {
  const day = 24 * 60 * 60 * 1000;
  let remaining = 1000;
  for (let now = 0; ; remaining--) {
    now += findLoginDelay({ total: 1000, remaining, reset_after: day - now, max_concurrency: 1 });
    if (now >= day) break;
  }
  expect(remaining).toBeGreaterThanOrEqual(100);
  expect(remaining).toBeLessThan(500);
});

test.each([
  ['one private chat', () => 5, 10 + 30],
  ['one group', () => -5, 20 + 10],
  ['many chats', (index: number) => index + 1, 30 + 30 * 30],
])("in half a minute, %s gets a burst and then Telegram's pace", async (_, chatOf, expected) => {
  useFakeClock();
  const call = vi.fn(async () => true);
  const outbox = new Outbox({ call } as unknown as TelegramApi, new AbortController().signal);
  const sends = Array.from({ length: 1000 }, (_, index) =>
    outbox.send(chatOf(index), { method: 'sendMessage', fields: {} }),
  );
  const settled = Promise.allSettled(sends);
  await vi.advanceTimersByTimeAsync(30_500);
  expect(call.mock.calls.length).toBeLessThanOrEqual(expected);
  expect(call.mock.calls.length).toBeGreaterThan(expected * 0.9);
  // What cannot be sent in two minutes is dropped.
  await vi.advanceTimersByTimeAsync(100_000);
  await settled;
});

test('a gate keeps to its capacity, lets urgent jobs pass, and admits one that is too heavy alone', async () => {
  const gate = new Gate(10, 3);
  const [order, loads] = [[] as string[], [0]];
  const run = (name: string, weight: number, urgent = false) => {
    const job = async () => {
      order.push(name);
      loads.push(loads.at(-1)! + weight);
      await new Promise(setImmediate);
      loads.push(loads.at(-1)! - weight);
    };
    return gate.run(job, { weight, urgent });
  };
  const jobs = [run('first', 6), run('heavy', 25), run('last', 1), run('urgent', 6, true)];
  expect(gate.isFull).toBe(true);
  await Promise.all(jobs);
  expect([order, loads.filter(Boolean)]).toEqual([
    ['first', 'urgent', 'heavy', 'last'],
    [6, 6, 25, 1],
  ]);
});

test('a failed turn does not block the next', async () => {
  const turns = new Turns();
  const results = await Promise.allSettled([
    turns.run('a', () => Promise.reject(new Error())),
    turns.run('a', async () => 1),
  ]);
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
});

test('recent keys are bounded in age and number', () => {
  useFakeClock();
  const recent = new Recent(1000);
  for (let key = 0; key <= 10_000; key++) recent.add(String(key));
  expect([recent.has('0'), recent.has('1'), recent.add('1')]).toEqual([false, true, false]);
  vi.advanceTimersByTime(1000);
  expect(recent.add('1')).toBe(true);
});
