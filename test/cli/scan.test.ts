import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ENDGAME, MIDDLEGAME, blank, placementOf, screenshot } from '../support/pictures.ts';
import { BUILT_COMMAND, run, temporaryFolder } from '../support/processes.ts';
import { serviceForThisTest } from '../support/service.ts';

const cwd = temporaryFolder();
const picture = await screenshot();
mkdirSync(join(cwd, 'book'));
for (const [name, content] of Object.entries({
  'my доска': picture,
  'blank.png': await blank(300, 200).png().toBuffer(),
  'notes.txt': 'hello',
  'book/page 10.png': await screenshot(ENDGAME),
  'book/page 2': picture,
  'book/notes.txt': 'hello',
  'book/._page 2.png': 'macOS metadata',
})) {
  writeFileSync(join(cwd, name), content);
}
const scan = (...args: string[]) => run(['scan', ...args], { cwd });
const jsonLines = (stdout: string) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

it('prints the FEN and the link for standard input', async () => {
  expect(await run(['scan', '-', '--turn', 'black'], { input: picture })).toEqual({
    stdout: `${MIDDLEGAME} b - - 0 1\nhttps://lichess.org/analysis/${MIDDLEGAME}_b_-_-_0_1?color=white\n`,
    stderr: '',
    code: 0,
  });
});

it.each(['1', '2'])('with %s jobs, prints a line a file in order, and carries on past bad ones', async (jobs) => {
  const { stdout, stderr, code } = await scan(
    '--json',
    '--jobs',
    jobs,
    'my доска',
    'notes.txt',
    'gone.png',
    'blank.png',
    './my доска',
  );
  expect(jsonLines(stdout)).toMatchObject([
    { file: 'my доска', ms: expect.any(Number), boards: [{ bottom: 'white', uncertain: [], problems: [] }] },
    { file: 'notes.txt', code: 'unsupported-image' },
    { file: 'gone.png', code: 'unreadable-file', error: 'There is no such file.' },
    { file: 'blank.png', boards: [] },
    { file: './my доска', boards: [{}] },
  ]);
  expect(stderr).toContain('Scanned 5 files. Boards: 2. No board: 1. Failed: 2.');
  expect(code).toBe(1);
});

it('fails for a picture with no board, and differently for wrong usage', async () => {
  expect(await scan('blank.png')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('no chess board'),
  });
  expect((await scan('--side', 'green', 'blank.png')).code).toBe(2);
});

it('writes a folder as one PGN file, and draws its boards', async () => {
  const out = temporaryFolder();
  expect((await scan('book', '--pgn', join(out, 'book.pgn'), '--save', join(out, 'drawn'))).code).toBe(0);
  const games = [...readFileSync(join(out, 'book.pgn'), 'utf8').matchAll(/Event "(.*)"[^]*?FEN "(\S+)/g)];
  expect(games.map((game) => game.slice(1))).toEqual([
    ['page 2', MIDDLEGAME],
    ['page 10', ENDGAME],
  ]);
  expect(readdirSync(join(out, 'drawn'))).toEqual(['page 10-board.png', 'page 2-board.png']);
  expect(placementOf((await scan(join(out, 'drawn/page 10-board.png'))).stdout)).toBe(ENDGAME);
});

it('never saves over a picture that it scanned', async () => {
  expect(await scan('book/page 10.png', '--save', './book/page 10.png')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('one of the pictures being scanned'),
  });
});

it('stops reading standard input at the limit', async () => {
  const { stdout } = await run(['scan', '--json', '-'], { input: Buffer.alloc(3e6), env: { FENLENS_MAX_MB: '1' } });
  expect(JSON.parse(stdout).code).toBe('too-large');
});

it('scans on the service named in .env', async () => {
  const { url } = await serviceForThisTest();
  const folder = temporaryFolder();
  writeFileSync(join(folder, '.env'), `FENLENS_SCANNER_URL=${url}/\r\n`);
  expect(placementOf((await run(['scan', '-'], { cwd: folder, input: picture })).stdout)).toBe(MIDDLEGAME);
  expect(await (await fetch(`${url}/metrics`)).text()).toContain('fenlens_scans_total{outcome="board"} 1');
});

it('loads no bot or server code', async () => {
  const listLoaded =
    'data:text/javascript,import{createRequire}from"module";process.on("exit",()=>console.error(Object.keys(createRequire(process.execPath).cache).join()))';
  const { stderr } = await run(['scan', '-'], {
    input: picture,
    command: [process.execPath, '--import', listLoaded, BUILT_COMMAND],
  });
  expect(stderr).toContain('onnxruntime-node');
  expect(stderr).not.toMatch(/discord\.js|telegraf|fastify|undici|prom-client|@tensorflow|libheif/);
});
