import { spawn } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { type Position, makeFen } from '../position/fen.ts';
import { findProblems } from '../position/legality.ts';

export interface Analysis {
  /** For the side to move: hundredths of a pawn, or moves to mate. */
  score: { unit: 'cp' | 'mate'; value: number };
  /** The best line, in UCI notation. */
  moves: string[];
}

const DEBIAN_GAMES = '/usr/games';
const SEARCH = 'go depth 18 movetime 1000';
const DEADLINE_MS = 10_000;
const INFO_LINE = /^info .*\bscore (cp|mate) (-?\d+) (?!lowerbound|upperbound).*\bpv (.+)/;

/** The setting, if given, is a path or a program's name. Null when there is no such program. */
export function findStockfish(setting?: string, searchPath: string = process.env.PATH ?? ''): string | null {
  const name = setting ?? (process.platform === 'win32' ? 'stockfish.exe' : 'stockfish');
  const folders = [...searchPath.split(delimiter).filter(Boolean), DEBIAN_GAMES];
  const candidates = /[\\/]/.test(name) ? [name] : folders.map((folder) => join(folder, name));
  return candidates.find(isProgram) ?? null;
}

/** Each search has a process of its own, so a crash costs one hint and an idle bot holds no engine memory. */
export async function analyse(program: string, position: Position, deadlineMs = DEADLINE_MS): Promise<Analysis> {
  // Stockfish crashes or hangs on illegal positions.
  if (findProblems(position).length > 0) throw new RangeError('The position is illegal');

  // It has no use for our tokens.
  const engine = spawn(program, { stdio: ['pipe', 'pipe', 'ignore'], env: { PATH: process.env.PATH } });
  let deadline: NodeJS.Timeout | undefined;
  try {
    return await new Promise<Analysis>((resolve, reject) => {
      deadline = setTimeout(() => reject(new Error('Stockfish missed its deadline')), deadlineMs);
      engine.on('error', reject);
      engine.stdin.on('error', reject);
      engine.on('close', (code, signal) => reject(new Error(`Stockfish ended with ${signal ?? `code ${code}`}`)));

      let best: Analysis | undefined;
      createInterface(engine.stdout).on('line', (line) => {
        if (line === 'uciok') engine.stdin.write('isready\n');
        else if (line === 'readyok') engine.stdin.write(`position fen ${makeFen(position)}\n${SEARCH}\n`);
        else if (!line.startsWith('bestmove')) best = parseInfo(line) ?? best;
        else if (best) resolve(best);
        else reject(new Error('Stockfish gave no line'));
      });
      engine.stdin.write('uci\n');
    });
  } finally {
    clearTimeout(deadline);
    engine.kill('SIGKILL');
  }
}

function parseInfo(line: string): Analysis | null {
  const match = INFO_LINE.exec(line);
  if (!match) return null;
  return { score: { unit: match[1] as 'cp' | 'mate', value: Number(match[2]) }, moves: match[3].trim().split(' ') };
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
