import { indexOfLargest, softmax } from '../networks.ts';
import { SQUARE_CLASSES } from './tiles.ts';
import { parityOf } from './tones.ts';

/** A square this sure keeps its reading whatever the rules say: teaching diagrams and misprints really are illegal. */
export const CLEAR = 0.98;
const WHITE_PAWN = SQUARE_CLASSES.indexOf('P');
const BLACK_PAWN = SQUARE_CLASSES.indexOf('p');

/** How unlike a real position this is, as a negative log prior. The same either way up. */
export function oddness(classes: number[]): number {
  const counts = new Uint8Array(13);
  const darkBishops = [0, 0];
  let cost = 0;
  classes.forEach((kind, square) => {
    counts[kind]++;
    if ((kind === WHITE_PAWN || kind === BLACK_PAWN) && (square < 8 || square >= 56)) cost += 5;
    if (kind === WHITE_PAWN + 2 || kind === BLACK_PAWN + 2) darkBishops[kind < BLACK_PAWN ? 0 : 1] += parityOf(square);
  });
  [WHITE_PAWN, BLACK_PAWN].forEach((first, side) => {
    const [pawns, knights, bishops, rooks, queens, kings] = counts.subarray(first);
    const spares = [knights - 2, darkBishops[side] - 1, bishops - darkBishops[side] - 1, rooks - 2, queens - 1];
    const promoted = spares.reduce((total, spare) => total + Math.max(0, spare), 0);
    cost += 5 * Math.abs(kings - 1) + 3 * promoted + 4 * Math.max(0, pawns + promoted - 8);
  });
  return cost;
}

export interface Choice {
  /** An index into `SQUARE_CLASSES` for each square. */
  classes: number[];
  confidences: number[];
}

export function findDoubtful(probabilities: number[][]): number[] {
  return [...probabilities.keys()].filter((square) => Math.max(...probabilities[square]) < CLEAR);
}

/**
 * Picks each square's reading from its 13 probabilities, letting the rules of chess choose among doubtful ones.
 * `preferences` decide the choice but never add confidence: the unusual square is often the point of a diagram.
 */
export function chooseReadings(probabilities: number[][], doubtful: number[], preferences = probabilities): Choice {
  const classes = probabilities.map(indexOfLargest);
  const confidences = probabilities.map((row) => Math.max(...row));
  const weigh = (rows: number[][], square: number): number[] =>
    rows[square].map((chance, kind) =>
      probabilities[square][kind] < 0.001 ? -Infinity : Math.log(chance) - oddness(classes.with(square, kind)),
    );
  // The change that gains most goes first, so that of two would-be kings the likelier one stays.
  for (let changes = 0; changes < doubtful.length; changes++) {
    const options = doubtful.map((square) => {
      const scores = weigh(preferences, square);
      return { square, kind: indexOfLargest(scores), gain: Math.max(...scores) - scores[classes[square]] };
    });
    const best = options[indexOfLargest(options.map((option) => option.gain))];
    if (!(best.gain > 0)) break;
    classes[best.square] = best.kind;
  }
  for (const square of doubtful) confidences[square] = softmax(weigh(probabilities, square))[classes[square]];
  return { classes, confidences };
}
