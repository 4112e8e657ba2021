// Runs the files with property tests at length, from a new seed. A failure prints the seed, which FUZZ_SEED replays.
import { readFileSync, readdirSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

const { FUZZ_FACTOR = '50', FUZZ_SEED = String(Date.now() % 2 ** 31) } = process.env;
const include = readdirSync('test', { recursive: true, encoding: 'utf8' })
  .map((file) => `test/${file.replaceAll('\\', '/')}`)
  .filter((file) => file.endsWith('.test.ts') && readFileSync(file, 'utf8').includes('support/properties.ts'));

export default defineConfig({
  test: { include, env: { FUZZ_FACTOR, FUZZ_SEED }, testTimeout: 0, hookTimeout: 0 },
});
