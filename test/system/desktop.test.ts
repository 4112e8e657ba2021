import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { MIDDLEGAME, screenshot } from '../support/pictures.ts';
import { BUILT_COMMAND, ROOT, run, temporaryFolder } from '../support/processes.ts';

it("runs the docs' X11 recipe: a dragged area becomes a FEN on the clipboard and a Lichess tab", async () => {
  const server = spawn('Xvfb', ['-displayfd', '1', '-noreset', '-screen', '0', '1280x800x24', '-nolisten', 'tcp']);
  onTestFinished(() => void server.kill());
  const display = String((await once(server.stdout, 'data'))[0]).trim();

  const folder = temporaryFolder();
  const script = (name: string, line: string) =>
    writeFileSync(join(folder, name), `#!/bin/sh\n${line}\n`, { mode: 0o755 });
  script('fenlens', `exec "${process.execPath}" "${BUILT_COMMAND}" "$@"`);
  script('browser', `echo "$1" > "${folder}/opened"`);
  writeFileSync(join(folder, 'desktop.png'), await screenshot());
  // A home of its own has no default browser, which leaves the choice to BROWSER.
  const desktop = { HOME: folder, XDG_DATA_DIRS: folder, XDG_CONFIG_DIRS: folder, BROWSER: join(folder, 'browser') };
  const env = { ...desktop, DISPLAY: `:${display}`, PATH: folder + delimiter + process.env.PATH };
  const x11 = (program: string, args: string) =>
    execFileSync(program, args.split(' '), { env, cwd: folder, encoding: 'utf8' });
  x11('feh', '--no-fehbg --bg-center desktop.png');

  const recipe = /`(maim .*?)`/.exec(readFileSync(join(ROOT, 'docs/cli.md'), 'utf8'))![1].replace('\\|', '|');
  let finished = false;
  const result = run([`${recipe} --open`], { env, command: ['sh', '-c'] }).finally(() => (finished = true));
  // maim gives no sign of being ready, and ignores a drag until then.
  do {
    await sleep(1000);
    x11(
      'xdotool',
      'mousemove 150 60 sleep 0.2 mousedown 1 sleep 0.2 mousemove 500 400 sleep 0.2 mousemove 820 740 sleep 0.2 mouseup 1',
    );
  } while (!finished);

  expect(await result).toMatchObject({ code: 0 });
  expect(x11('xsel', '--clipboard --output')).toBe(`${MIDDLEGAME} w - - 0 1`);
  await expect
    .poll(() => readFileSync(join(folder, 'opened'), 'utf8'))
    .toContain(`https://lichess.org/analysis/${MIDDLEGAME}_w`);
});
