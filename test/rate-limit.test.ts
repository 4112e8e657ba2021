import { expect, it } from 'vitest';
import { createRateLimiter } from '../src/rate-limit.ts';

it('allows a burst, then the steady rate, for each key apart', () => {
  let now = 0;
  const limiter = createRateLimiter({ burst: 3, perMinute: 6 }, () => now);
  const take = (times: number) => Array.from({ length: times }, () => limiter.take('flooder'));
  expect(take(5)).toEqual([0, 0, 0, 10, 10]);
  expect(limiter.take('someone else')).toBe(0);
  now = 10_000;
  expect(take(2)).toEqual([0, 10]);
  now = 3_600_000;
  expect(take(4)).toEqual([0, 0, 0, 10]);
});
