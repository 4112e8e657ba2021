import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { MIDDLEGAME, screenshot } from '../support/pictures.ts';
import { ROOT, post, run, serve, temporaryFolder } from '../support/processes.ts';

const INSTALL_TIMEOUT_MS = 600_000;
const picture = await screenshot();
const CONSUMER = `
  import { readFile } from 'node:fs/promises';
  import { type ScanResult, createScanner, renderBoard } from 'fenlens';
  const scanner = await createScanner({ workers: 1 });
  const first: ScanResult = await scanner.scan(await readFile('board.png'));
  const { boards } = await scanner.scan(await renderBoard(first.boards[0].fen));
  // @ts-expect-error: the types are real, and not \`any\`
  const wrong: number = boards[0].fen;
  console.log((await scanner.info()).engine, wrong);
  await scanner.close();`;

function npm(cwd: string, ...args: string[]) {
  return execFileSync('npm', args, {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'skip' },
  });
}

function install(source: string) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(cwd, 'board.png'), picture);
  writeFileSync(join(cwd, 'consumer.ts'), CONSUMER);
  npm(cwd, 'install', '--no-audit', '--prefer-offline', source, '@types/node@20');
  return cwd;
}

async function expectEverythingToWork(cwd: string, engine: string) {
  const command = [join(cwd, 'node_modules/.bin/fenlens')];
  expect((await run(['scan', 'board.png'], { cwd, command })).stdout).toContain(MIDDLEGAME);

  const service = await serve({ cwd, command });
  try {
    expect((await post(`${service.url}/api/detect/white`, picture)).json).toEqual({ fen: MIDDLEGAME });
    expect(await (await fetch(`${service.url}/healthz`)).json()).toMatchObject({ engine });
    expect(await (await fetch(service.url)).text()).toContain('page.js');
  } finally {
    await service.stop();
  }

  const compiler = [join(ROOT, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', '--types', 'node'];
  expect(await run(['consumer.ts'], { cwd, command: compiler })).toMatchObject({ stdout: '', code: 0 });
  expect((await run(['consumer.js'], { cwd, command: [process.execPath] })).stdout).toContain(
    `${engine} ${MIDDLEGAME}`,
  );
}

it('works from the tarball, with and without ONNX Runtime', { timeout: INSTALL_TIMEOUT_MS }, async () => {
  const folder = temporaryFolder();
  // Already built; building again would take dist/ from under the other tests.
  npm(ROOT, 'pack', '--ignore-scripts', '--silent', '--pack-destination', folder);
  const cwd = install(join(folder, readdirSync(folder)[0]));
  expect(readdirSync(join(cwd, 'node_modules/fenlens'), { recursive: true }).join('\n')).not.toMatch(
    /^(src|test|dist.(training|build))/m,
  );
  await expectEverythingToWork(cwd, 'onnx');
  rmSync(join(cwd, 'node_modules/onnxruntime-node'), { recursive: true });
  await expectEverythingToWork(cwd, 'tfjs-wasm');
});

it('works from a git URL', { timeout: INSTALL_TIMEOUT_MS }, async () => {
  await expectEverythingToWork(install(`git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`), 'onnx');
});

it('locks the native packages of ARM servers, Macs and Windows', () => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'));
  const platformPackages = Object.values<any>(packages)
    .flatMap((entry) => Object.keys(entry.optionalDependencies ?? {}))
    .filter((name) => /(linux-(x64|arm64)|darwin-(x64|arm64)|win32-x64)/.test(name));
  expect(platformPackages).toEqual(expect.arrayContaining(['@img/sharp-darwin-arm64', '@img/sharp-win32-x64']));
  const locked = Object.keys(packages);
  expect(platformPackages.filter((name) => !locked.some((path) => path.endsWith(name)))).toEqual([]);
});
