import type { Colour } from '../position/board.ts';
import { ScanError, busy, toScanError, tooLarge } from '../scanner/errors.ts';
import { MEGABYTE } from '../scanner/settings.ts';
import type { ScanOptions, ScanResult, ScannedBoard } from '../scanner/types.ts';
import type { Content, KeptBoard } from '../store/records.ts';
import { setTurn } from './boards.ts';
import { findTurn } from './captions.ts';
import type { Context } from './context.ts';
import type { Picture, Post } from './events.ts';

export interface Reading extends Omit<Content, 'shown'> {
  /** Why the first picture that failed did so. */
  failure?: ScanError;
}

/** The most that one message or album holds. */
const MAX_PICTURES = 10;
const MAX_BOARDS = 60;

/** Downloads and scans a post's pictures. `options.captionTurn` is the asker's word, which beats the poster's. */
export async function readPost(context: Context, post: Post, options: ScanOptions): Promise<Reading> {
  const evident = post.pictures.filter((picture) => picture.isEvident);
  const all = evident.length > 0 ? evident : post.pictures;
  const pictures = all.slice(0, MAX_PICTURES);
  const hasOwnCaptions = pictures.some((picture) => picture.caption);
  const sharedTurn = options.captionTurn ?? (hasOwnCaptions ? undefined : findTurn(post.text));

  const outcomes = await Promise.all(
    pictures.map((picture) => {
      const captionTurn = pictures.length === 1 ? sharedTurn : findTurn(picture.caption ?? '');
      return readPicture(context, picture, { ...options, captionTurn });
    }),
  );
  const results = outcomes.filter((outcome): outcome is ScanResult => !(outcome instanceof ScanError));
  const failures = outcomes.filter((outcome) => outcome instanceof ScanError);
  const found = results.flatMap((result) => result.boards);
  const omitted = results.reduce((sum, result) => sum + result.omitted, Math.max(0, found.length - MAX_BOARDS));

  const notes = [
    failures.length > 0 &&
      `I could not read ${failures.length} of the ${pictures.length} pictures. ${failures[0].message}`,
    all.length > pictures.length && `I read only the first ${MAX_PICTURES} pictures.`,
    omitted > 0 && `I left out ${omitted} more ${omitted === 1 ? 'board: send it' : 'boards: send them'} separately.`,
    ...new Set(results.flatMap((result) => (result.boards.length > 0 ? result.notes : []))),
  ];
  return {
    boards: found.slice(0, MAX_BOARDS).map((board) => keep(board, sharedTurn)),
    notes: notes.filter((sentence) => sentence !== false),
    spoiler: pictures.some((picture) => picture.spoiler),
    failure: failures[0],
  };
}

async function readPicture(context: Context, picture: Picture, options: ScanOptions): Promise<ScanResult | ScanError> {
  const { scanner, pictureMemory, maxBytes, log } = context;
  // A proxied preview has no stated size, and is seldom large.
  const size = picture.size ?? Math.min(maxBytes, 16 * MEGABYTE);
  if (size > maxBytes) return tooLarge(maxBytes);
  if (pictureMemory.isFull) return busy();
  const read = async (): Promise<ScanResult> => {
    const bytes = await picture.download().catch((error: ScanError) => {
      if (error.code !== 'too-large') log.warn('A download failed', error);
      throw error;
    });
    return scanner.scan(bytes, options);
  };
  const share = { weight: Math.max(size, MEGABYTE), urgent: options.priority === 'asked' };
  return pictureMemory.run(read, share).catch(toScanError);
}

/** Words that several pictures share decide only the boards that show no turn of their own. */
function keep(board: ScannedBoard, sharedTurn: Colour | undefined): KeptBoard {
  const { fen, bottom, bottomBasis, turnBasis, overruled, lastMove, uncertain } = board;
  const kept = { fen, bottom, bottomBasis, turnBasis, overruled, lastMove, uncertain };
  return sharedTurn && ['guess', 'start'].includes(turnBasis) ? setTurn(kept, sharedTurn, 'caption') : kept;
}
