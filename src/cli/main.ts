#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { Command, InvalidArgumentError, Option } from 'commander';
import { describeError } from '../log.ts';
import { COLOURS } from '../position/board.ts';
import { VERSION } from '../version.ts';
import type { ScanFlags } from './scan.ts';

const USAGE_EXIT_CODE = 2;
const MAX_JOBS = 64;

function colourOption(name: string, description: string): Option {
  return new Option(`--${name} <colour>`, description).choices(COLOURS);
}

function parseJobs(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_JOBS) return Number(text);
  throw new InvalidArgumentError(`Expected a whole number from 1 to ${MAX_JOBS}.`);
}

const program = new Command('fenlens')
  .description('Turns a picture of a chess board into a FEN.')
  .version(VERSION)
  .exitOverride(({ exitCode }) => process.exit(exitCode && USAGE_EXIT_CODE));

// Each command imports its code when it runs, so that a scan does not wait for the server's or the bots'.
program
  .command('scan')
  .description('print the FEN and Lichess link of each board in the pictures')
  .argument('<file...>', 'pictures, folders of pictures, or - for standard input')
  .option('--json', 'print one JSON object a file')
  .addOption(colourOption('side', 'who is at the bottom and to move, unless the picture contradicts one of the two'))
  .addOption(colourOption('bottom', 'who is at the bottom of the picture'))
  .addOption(colourOption('turn', 'who is to move'))
  .option('--jobs <n>', 'pictures to scan at once (default: 1, or what fits the machine for many files)', parseJobs)
  .option('--save <path>', 'draw the first board to a .png file, or every board into a folder')
  .option('--pgn <file>', 'write every board to one PGN file')
  .option('--copy', 'put the first FEN on the clipboard')
  .option('--open', 'open the first board on Lichess')
  .action(async (paths: string[], flags: ScanFlags) => {
    process.exitCode = (await (await import('./scan.ts')).scanFiles(paths, flags)) ? 0 : 1;
  });

program
  .command('serve')
  .description('run the HTTP service, and each bot whose token is set')
  .action(async () => {
    // Before the libraries load: a young generation that stays small frees uploads sooner, and saves about 50 MB.
    setFlagsFromString('--semi-space-growth-factor=1');
    await (await import('./serve.ts')).serve();
  });

program
  .command('health')
  .description("print the running service's health, and fail if it cannot scan")
  .action(async () => {
    process.exitCode = (await (await import('./health.ts')).checkHealth()) ? 0 : 1;
  });

try {
  await program.parseAsync();
} catch (error) {
  console.error(describeError(error));
  process.exitCode = USAGE_EXIT_CODE;
}
