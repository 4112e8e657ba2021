import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { LARGE_FILES, pngClaiming } from '../support/formats.ts';
import { BUILT_COMMAND, run, temporaryFolder } from '../support/processes.ts';

it('refuses oversized input, and reads a 50-megapixel photo, within 600 MB of writable memory and 20 s of CPU', async () => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'bomb.png'), await pngClaiming(40_000, 40_000));
  writeFileSync(join(cwd, 'huge.png'), '');
  truncateSync(join(cwd, 'huge.png'), 4e9);
  writeFileSync(join(cwd, 'photo.jpg'), await LARGE_FILES['50-megapixel JPEG']());

  const command = ['prlimit', '--data=600000000', '--cpu=20', process.execPath, BUILT_COMMAND];
  const { stdout, stderr } = await run(['scan', '--json', 'bomb.png', 'huge.png', '/dev/zero', 'photo.jpg'], {
    cwd,
    command,
  });
  const outcomes = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(outcomes, stderr).toMatchObject([
    { code: 'too-many-pixels' },
    { code: 'too-large' },
    { code: 'too-large' },
    { boards: [{}] },
  ]);
});
