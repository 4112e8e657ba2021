import { Chess } from 'chess.js';
import type { Logger } from '../log.ts';
import { colourName, opposite } from '../position/board.ts';
import { type Position, makeFen } from '../position/fen.ts';
import { Gate } from '../tasks/gate.ts';
import { type Analysis, analyse } from './stockfish.ts';

/** Gives a sentence or two for the user, also when the engine is busy or fails. */
export type Hinter = (position: Position) => Promise<string>;

/** Few, because Telegram forgets a button press after some seconds. */
const MAX_WAITING = 4;
const MAX_PLIES = 9;

export function createHinter(program: string, log: Logger): Hinter {
  const gate = new Gate(1, MAX_WAITING);
  return async (position) => {
    if (gate.isFull) return 'The engine is busy. Try again in a few seconds.';
    try {
      return describeAnalysis(position, await gate.run(() => analyse(program, position)));
    } catch (error) {
      log.warn('A hint failed', error);
      return 'The engine gave no answer. Try again, or open the position on Lichess.';
    }
  };
}

export function describeAnalysis(position: Position, { score, moves }: Analysis): string {
  const leader = colourName(score.value > 0 ? position.turn : opposite(position.turn));
  const size = Math.abs(score.value);
  const pawns = `${leader === 'White' ? '+' : '-'}${(size / 100).toFixed(1)}`;
  const verdict =
    score.unit === 'mate'
      ? `${leader} mates in ${size}`
      : `${size < 5 ? '0.0' : pawns}, ${size < 50 ? 'about equal' : `${leader} is ${size < 300 ? 'better' : 'winning'}`}`;
  return `Stockfish: ${verdict}.\nBest line: ${makeLine(position, moves.slice(0, MAX_PLIES))}`;
}

function makeLine(position: Position, moves: string[]): string {
  const chess = new Chess(makeFen(position));
  const written = moves.map((move, ply) => {
    const number = chess.turn() === 'w' ? `${chess.moveNumber()}. ` : ply === 0 ? '1... ' : '';
    return number + chess.move({ from: move.slice(0, 2), to: move.slice(2, 4), promotion: move[4] }).san;
  });
  return written.join(' ');
}
