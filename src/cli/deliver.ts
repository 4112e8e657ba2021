import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, parse, resolve } from 'node:path';
import { describeError } from '../log.ts';
import { parseFen } from '../position/fen.ts';
import { makePgn } from '../position/pgn.ts';
import type { ScannedBoard } from '../scanner/types.ts';
import { STANDARD_INPUT } from './inputs.ts';
import { type FileOutcome, boardsOf } from './report.ts';

export interface DeliveryFlags {
  save?: string;
  pgn?: string;
  copy?: boolean;
  open?: boolean;
}

interface TitledBoard {
  title: string;
  board: ScannedBoard;
}

/** Sends the boards wherever the flags ask. Returns whether every delivery worked. */
export async function deliver(outcomes: readonly FileOutcome[], flags: DeliveryFlags): Promise<boolean> {
  const boards = outcomes.flatMap(titleBoards);
  if (boards.length === 0) return true;
  const first = boards[0].board;
  const inputs = new Set(outcomes.map(({ file }) => resolve(file)));
  let delivered = true;

  async function attempt(what: string, action: () => Promise<unknown>): Promise<void> {
    await action().catch((error: unknown) => {
      console.error(`Could not ${what}: ${describeError(error)}`);
      delivered = false;
    });
  }
  async function write(path: string, content: string | Buffer): Promise<void> {
    if (inputs.has(resolve(path))) throw new Error(`${path} is one of the pictures being scanned.`);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
  }

  const { save, pgn, copy, open } = flags;
  if (save) {
    await attempt('save the drawing', async () => {
      const { renderBoard } = await import('../render/render-board.ts');
      for (const [path, board] of chooseDrawingPaths(save, boards))
        await write(path, await renderBoard(board.fen, board));
    });
  }
  if (pgn) {
    const games = boards.map(({ title, board }) => ({ title, position: parseFen(board.fen)! }));
    await attempt('write the PGN', () => write(pgn, makePgn(games)));
  }
  if (copy) await attempt('copy the FEN', async () => (await import('clipboardy')).default.write(first.fen));
  if (open) await attempt('open Lichess', async () => (await import('open')).default(first.lichess));
  return delivered;
}

function titleBoards(outcome: FileOutcome): TitledBoard[] {
  const stem = outcome.file === STANDARD_INPUT ? 'stdin' : parse(outcome.file).name;
  return boardsOf(outcome).map((board, index, all) => ({
    title: all.length > 1 ? `${stem}-${index + 1}` : stem,
    board,
  }));
}

function chooseDrawingPaths(target: string, boards: TitledBoard[]): Map<string, ScannedBoard> {
  if (/\.png$/i.test(target)) return new Map([[target, boards[0].board]]);
  const paths = new Map<string, ScannedBoard>();
  for (const { title, board } of boards) {
    let path = join(target, `${title}-board.png`);
    for (let copy = 2; paths.has(path); copy++) path = join(target, `${title}-board-${copy}.png`);
    paths.set(path, board);
  }
  return paths;
}
