import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createHinter, describeAnalysis } from '../../src/hints/hints.ts';
import { analyse, findStockfish } from '../../src/hints/stockfish.ts';
import { createLogger } from '../../src/log.ts';
import { parseFen } from '../../src/position/fen.ts';
import { temporaryFolder } from '../support/processes.ts';

const stockfish = findStockfish();
const log = createLogger([], () => {});
const MATE_IN_TWO = parseFen('4r1k1/4rppp/8/8/8/8/5PPP/R5K1 b')!;

function writeEngine(script: string): string {
  const path = join(temporaryFolder(), 'stockfish');
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return path;
}

test.skipIf(!stockfish && !process.env.CI)('the real Stockfish finds a mate for Black, in SAN', async () => {
  const hint = await createHinter(stockfish!, log)(MATE_IN_TWO);
  expect(hint).toBe('Stockfish: Black mates in 2.\nBest line: 1... Re1+ 2. Rxe1 Rxe1#');
});

test.each([
  [{ unit: 'cp', value: 134 }, '-1.3, Black is better'],
  [{ unit: 'cp', value: -450 }, '+4.5, White is winning'],
  [{ unit: 'cp', value: 0 }, '0.0, about equal'],
  [{ unit: 'mate', value: -3 }, 'White mates in 3'],
] as const)('with Black to move, %j reads "%s"', (score, verdict) => {
  expect(describeAnalysis(MATE_IN_TWO, { score, moves: ['e7e1', 'a1e1', 'e8e1'] })).toBe(
    `Stockfish: ${verdict}.\nBest line: 1... Re1+ 2. Rxe1 Rxe1#`,
  );
});

test('it is found by the setting or on the PATH, and only if it can be run', () => {
  const engine = writeEngine('');
  expect([findStockfish(engine, ''), findStockfish(undefined, dirname(engine))]).toEqual([engine, engine]);
  expect([findStockfish(dirname(engine)), findStockfish('no-such-engine')]).toEqual([null, null]);
});

test('an illegal position never reaches it', async () => {
  const engine = writeEngine('touch "$0.started"');
  for (const fen of ['8/8/8/8/8/8/8/4K3 w', '4k3/8/8/8/8/8/8/4K3 w KQ', '4k3/4R3/8/8/8/8/8/4K3 w']) {
    await expect(analyse(engine, parseFen(fen)!)).rejects.toThrow('illegal');
  }
  expect(existsSync(`${engine}.started`)).toBe(false);
});

test('an engine that hangs is killed at the deadline', async () => {
  const engine = writeEngine('echo $$ > "$0.pid"; exec sleep 600');
  await expect(analyse(engine, MATE_IN_TWO, 1500)).rejects.toThrow('deadline');
  const pid = Number(readFileSync(`${engine}.pid`, 'utf8'));
  await expect.poll(() => existsSync(`/proc/${pid}`)).toBe(false);
});

test('the queue is bounded', async () => {
  const hinter = createHinter(writeEngine('exit 1'), log);
  const hints = await Promise.all(Array.from({ length: 8 }, () => hinter(MATE_IN_TWO)));
  expect(hints.map((hint) => hint.includes('busy'))).toEqual([...Array(5).fill(false), ...Array(3).fill(true)]);
});
