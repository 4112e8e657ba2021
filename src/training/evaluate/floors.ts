import { totalsByGroup, type Outcome } from './summary.ts';

/** The least share exact, and the most silently wrong, that a change may leave. */
const FLOORS: Record<string, { exact: number; silentlyWrong: number }> = {
  Screenshots: { exact: 0.98, silentlyWrong: 0 },
  'Print and pages': { exact: 0.9, silentlyWrong: 1 },
  Photos: { exact: 0.85, silentlyWrong: 1 },
};

export function findShortfalls(outcomes: Outcome[]): string[] {
  const shortfalls = outcomes
    .filter((outcome) => outcome.falseBoard)
    .map(({ label }) => `${label.file}: a false board`);
  for (const [group, { boards, exact, silentlyWrong }] of totalsByGroup(outcomes)) {
    const floor = FLOORS[group];
    if (floor && exact < floor.exact * boards) shortfalls.push(`${group}: under ${floor.exact * 100}% exact`);
    if (floor && silentlyWrong > floor.silentlyWrong) shortfalls.push(`${group}: ${silentlyWrong} silently wrong`);
  }
  return shortfalls;
}
