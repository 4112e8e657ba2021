import type { Label, Verdict } from './score.ts';

export interface Outcome {
  label: Label;
  verdicts: Verdict[];
  falseBoard: boolean;
}

export interface Totals {
  boards: number;
  read: number;
  exact: number;
  silentlyWrong: number;
  needlessDoubt: number;
  turns: number;
  rightTurns: number;
}

const GROUPS: Record<string, string> = {
  crop: 'Screenshots',
  screen: 'Screenshots',
  video: 'Screenshots',
  print: 'Print and pages',
  page: 'Print and pages',
  photo: 'Photos',
};

/** Pictures from these may show the same books as the real squares and scanned pieces that training uses. */
const TRAINING_SOURCES = [
  'gudbrandtandberg/ChessVision-3LC',
  'IlicStefan/ChessDiagramRecognition',
  'tsoj/Chess_diagram_to_FEN',
];

function total(outcomes: Outcome[]): Totals {
  const verdicts = outcomes.flatMap((outcome) => outcome.verdicts);
  const count = (test: (verdict: Verdict) => boolean): number => verdicts.filter(test).length;
  return {
    boards: verdicts.length,
    read: count((verdict) => verdict.read),
    exact: count((verdict) => verdict.exact),
    silentlyWrong: count((verdict) => verdict.silentlyWrong),
    needlessDoubt: count((verdict) => verdict.needlessDoubt),
    turns: count((verdict) => verdict.turn !== null),
    rightTurns: count((verdict) => verdict.turn === true),
  };
}

export function totalsByGroup(outcomes: Outcome[]): Map<string, Totals> {
  const groupOf = ({ label }: Outcome): string => GROUPS[label.kind] ?? label.kind;
  const groups = new Set(outcomes.filter(({ verdicts }) => verdicts.length > 0).map(groupOf));
  return new Map([...groups].map((group) => [group, total(outcomes.filter((outcome) => groupOf(outcome) === group))]));
}

function share(part: number, whole: number): string {
  return whole === 0 ? '-' : `${part}/${whole} (${((100 * part) / whole).toFixed(1)}%)`;
}

export function formatSummary(outcomes: Outcome[]): string {
  const rows = [...totalsByGroup(outcomes)];
  const isRelated = ({ label }: Outcome): boolean => TRAINING_SOURCES.includes(label.repo ?? '');
  if (outcomes.some(isRelated)) {
    for (const [related, name] of [
      [false, 'other sources'],
      [true, 'sources shared with training'],
    ] as const) {
      const part = totalsByGroup(outcomes.filter((outcome) => isRelated(outcome) === related));
      rows.push(...[...part].map(([group, totals]): [string, Totals] => [`${group}, ${name}`, totals]));
    }
  }
  const lines = rows.map(
    ([group, { boards, read, exact, silentlyWrong, needlessDoubt, turns, rightTurns }]) =>
      `| ${[group, share(read, boards), share(exact, boards), silentlyWrong, share(needlessDoubt, boards), share(rightTurns, turns)].join(' | ')} |`,
  );
  const blank = outcomes.filter(({ label }) => label.boards.length === 0);
  return [
    '| | Read | Exact | Silently wrong | Needless doubt | Turn |',
    '|---|---|---|---|---|---|',
    ...lines,
    ...(blank.length > 0
      ? [
          '',
          `False boards: ${blank.filter((outcome) => outcome.falseBoard).length} in ${blank.length} pictures with none`,
        ]
      : []),
  ].join('\n');
}
