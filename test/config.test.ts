import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'dotenv';
import { expect, it } from 'vitest';
import { VARIABLE_NAMES, findUnknownVariables, parseConfig, parseScannerConfig } from '../src/config.ts';
import { readEnvironment } from '../src/env-file.ts';
import { ROOT, temporaryFolder } from './support/processes.ts';

it('listens on loopback and starts no bot by default', () => {
  expect(parseConfig({})).toMatchObject({
    discord: undefined,
    telegram: undefined,
    http: { host: '127.0.0.1', port: 8080 },
  });
});

it('names every bad variable in one message, without its value', () => {
  const bad = {
    PORT: '80a',
    HOST: 'a:1',
    FENLENS_ENGINE: 'torch',
    FENLENS_WORKERS: '0',
    DISCORD_TOKEN: 'Bot s3cret',
    TELEGRAM_API_URL: 'localhost:81',
    DISCORD_API_URL: 'http://127.0.0.1',
    FENLENS_TRUSTED_PROXIES: 'all',
  };
  for (const name of Object.keys(bad)) expect(() => parseConfig(bad)).toThrow(`  ${name} must`);
  expect(() => parseConfig(bad)).not.toThrow('s3cret');
});

it("lets a scan ignore the service's variables", () => {
  expect(parseScannerConfig({ PORT: 'x', FENLENS_ENGINE: ' ONNX ' }).engine).toBe('onnx');
});

it('notices a misspelt variable', () => {
  expect(findUnknownVariables({ DISCORD_BOT_TOKEN: 'x', FENLENS_WORKERS: '2', PATH: '' })).toEqual([
    'DISCORD_BOT_TOKEN',
  ]);
});

it('lists every variable in .env.example, with its default, and in the docs', () => {
  const example = parse(readFileSync(join(ROOT, '.env.example'), 'utf8').replace(/^# (?=\w+=\S*$)/gm, ''));
  expect(Object.keys(example).toSorted()).toEqual(VARIABLE_NAMES.toSorted());
  expect(parseConfig(example)).toEqual(parseConfig({}));
  const manual = readFileSync(join(ROOT, 'docs/configuration.md'), 'utf8');
  expect(VARIABLE_NAMES.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

const UNTIDY =
  '\ufeffTELEGRAM_TOKEN = "1:a" \r\n\r\n# comment\r\n  export PORT=9000 # mine\r\nHOST=\'0.0.0.0\'\r\nDISCORD_TOKEN=\r\n';
it.each(['utf8', 'utf16le'] as const)(
  'reads a .env as Windows saves it in %s, under real variables',
  async (encoding) => {
    const path = join(temporaryFolder(), '.env');
    writeFileSync(path, UNTIDY, encoding);
    const config = parseConfig(await readEnvironment(path, { HOST: '::1', PORT: '' }));
    expect(config).toMatchObject({ telegram: { token: '1:a' }, discord: undefined, http: { port: 9000, host: '::1' } });
  },
);
