import { type Position, makeFen } from './fen.ts';

export interface PgnGame {
  position: Position;
  /** Becomes the Event tag. */
  title?: string;
}

/** PGN allows 255 characters in a string, and escaping can double a title. */
const MAX_TITLE_LENGTH = 127;

/** One game without moves for each position. */
export function makePgn(games: readonly PgnGame[]): string {
  return games.map(makeGame).join('\n');
}

function makeGame({ position, title }: PgnGame): string {
  const tags = {
    Event: title ? escapeTagValue(title) : '?',
    Site: '?',
    Date: '????.??.??',
    Round: '?',
    White: '?',
    Black: '?',
    Result: '*',
    SetUp: '1',
    FEN: makeFen(position),
  };
  const lines = Object.entries(tags).map(([name, value]) => `[${name} "${value}"]`);
  return `${lines.join('\n')}\n\n*\n`;
}

function escapeTagValue(text: string): string {
  const line = [...text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ')].slice(0, MAX_TITLE_LENGTH).join('');
  // Many readers, chess.js among them, end a tag at an escaped quote too.
  return line.replaceAll('"', "'").replaceAll('\\', '\\\\');
}
