import { colourName } from '../position/board.ts';
import type { ScanResult, ScannedBoard } from '../scanner/types.ts';

/** What `--json` prints for a file. */
export type FileOutcome = ({ file: string } & ScanResult) | { file: string; error: string; code: string };

export interface Reporter {
  report(outcome: FileOutcome): void;
  finish(): void;
}

const PROGRESS_INTERVAL_MS = 2000;

export function boardsOf(outcome: FileOutcome): ScannedBoard[] {
  return 'boards' in outcome ? outcome.boards : [];
}

/** Results go to standard output; remarks, failures and progress to standard error. */
export function createReporter(total: number, json: boolean): Reporter {
  const counts = { files: 0, boards: 0, blank: 0, failed: 0 };
  const showsLiveProgress = total > 1 && process.stderr.isTTY;
  let progressShownAt = performance.now();

  function showProgress(): void {
    const progress = `Scanned ${counts.files} of ${total}`;
    if (showsLiveProgress) process.stderr.write(progress);
    else if (performance.now() - progressShownAt > PROGRESS_INTERVAL_MS) {
      console.error(progress);
      progressShownAt = performance.now();
    }
  }

  return {
    report(outcome: FileOutcome): void {
      const boards = boardsOf(outcome);
      counts.files++;
      counts.boards += boards.length;
      if ('error' in outcome) counts.failed++;
      else if (boards.length === 0) counts.blank++;

      if (showsLiveProgress) process.stderr.write('\r\x1b[K');
      if (json) console.log(JSON.stringify(outcome));
      else printOutcome(outcome, total > 1);
      if (counts.files < total) showProgress();
    },
    finish(): void {
      if (total === 1) return;
      console.error(
        `Scanned ${total} files. Boards: ${counts.boards}. No board: ${counts.blank}. Failed: ${counts.failed}.`,
      );
    },
  };
}

function printOutcome(outcome: FileOutcome, amongOthers: boolean): void {
  // A file's name must not be able to steer the terminal.
  const name = outcome.file.replace(/\p{Cc}/gu, '?');
  if ('error' in outcome) return console.error(`${name}: ${outcome.error}`);

  const { boards, notes, omitted } = outcome;
  if (boards.length === 0) console.error(`${name}: I found no chess board in this picture.`);
  for (const [index, board] of boards.entries()) {
    if (boards.length > 1) console.log(`${name}, board ${index + 1}:`);
    else if (amongOthers) console.log(`${name}:`);
    console.log(`${board.fen}\n${board.lichess}`);
    for (const remark of listRemarks(board)) console.error(`  ${remark}`);
  }
  for (const note of notes) console.error(`  ${note}`);
  if (omitted > 0) console.error(`  Boards left out: ${omitted}. Crop the picture to read them.`);
}

function listRemarks({ uncertain, problems, overruled, bottom, turn, turnBasis }: ScannedBoard): string[] {
  return [
    uncertain.length > 0 && `Check ${uncertain.join(', ')}.`,
    ...problems,
    overruled === 'bottom' && `The picture shows ${colourName(bottom)} at the bottom; --bottom overrides that.`,
    overruled === 'turn' && `The picture shows ${colourName(turn)} to move; --turn overrides that.`,
    turnBasis === 'guess' && `${colourName(turn)} to move is a guess; --turn sets it.`,
  ].filter((remark) => remark !== false);
}
