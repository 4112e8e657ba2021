import type { Raster } from '../../image/raster.ts';
import type { Colour } from '../../position/board.ts';
import type { Box } from '../blobs.ts';
import { distance, quadOf, type Point, type Projection } from '../geometry.ts';
import { classify, indexOfLargest, INPUT_SHAPES, type Network } from '../networks.ts';
import { cutGreyPatch, isInside, levelAgainstBackground } from '../patch.ts';
import { findMarks, groupLines } from './ink.ts';

/** Words are a phrase such as "Black to play", a marker is a triangle, box or disc, and a letter is W or B. */
export const WORD_CLASSES = [
  'other',
  'white words',
  'black words',
  'white marker',
  'black marker',
  'white letter',
  'black letter',
] as const;

/** Where a phrase or a marker may begin, in squares. */
export interface Start {
  box: Box;
  beside: boolean;
}

const { width: WIDTH, height: HEIGHT } = INPUT_SHAPES.words;
export const WINDOW_LENGTH: number = WIDTH * HEIGHT;
const PIXELS_PER_SQUARE = 24;
const MOST_STARTS = 24;
const BANDS: (Box & { beside: boolean })[] = [
  { left: -1.5, top: -2, right: 9.5, bottom: 0, beside: false },
  { left: -1.5, top: 8, right: 9.5, bottom: 10.5, beside: false },
  { left: -1.5, top: -0.5, right: 0, bottom: 8.5, beside: true },
  { left: 8, top: -0.5, right: 9.5, bottom: 8.5, beside: true },
];

function gapToBoard({ left, top, right, bottom }: Box): number {
  return Math.max(-right, left - 8, -bottom, top - 8);
}

/** A line's first few words: a caption may begin with a number, but deep in a sentence "Black to" says nothing. */
function wordStarts(line: Box[]): Box[] {
  const tall = Math.max(...line.slice(0, 8).map((mark) => mark.bottom - mark.top));
  const isStart = (mark: Box, i: number): boolean =>
    mark.bottom - mark.top > 0.7 * tall && (i === 0 || mark.left - line[i - 1].right > 0.22 * tall);
  return line.filter(isStart).slice(0, 3);
}

/** The nearest to the board first. */
export function findStarts(raster: Raster, project: Projection, besideToo = true): Start[] {
  const starts = BANDS.flatMap(({ left, top, right, bottom, beside }) => {
    const nearest = project(beside ? (left < 0 ? -0.4 : 8.4) : 4, beside ? 4 : top < 0 ? -0.4 : 8.4);
    if ((beside && !besideToo) || !isInside(raster, nearest)) return [];
    const [width, height] = [(right - left) * PIXELS_PER_SQUARE, (bottom - top) * PIXELS_PER_SQUARE];
    const grey = cutGreyPatch(raster, quadOf(project, left, top, right, bottom), width, height);
    const isGlyph = (mark: Box): boolean =>
      mark.bottom - mark.top >= 4 && mark.bottom - mark.top <= PIXELS_PER_SQUARE * 1.1 && mark.top > 0 &&
      mark.bottom < height && mark.right - mark.left < PIXELS_PER_SQUARE * 6; // prettier-ignore
    const isFramePiece = (mark: Box): boolean => beside && (left < 0 ? mark.left >= width - 4 : mark.right <= 4);
    return groupLines(findMarks(grey, width).filter((mark) => isGlyph(mark) && !isFramePiece(mark)))
      .flatMap(wordStarts)
      .map((mark) => ({
        beside,
        box: {
          left: left + mark.left / PIXELS_PER_SQUARE,
          right: left + mark.right / PIXELS_PER_SQUARE,
          top: top + mark.top / PIXELS_PER_SQUARE,
          bottom: top + mark.bottom / PIXELS_PER_SQUARE,
        },
      }));
  });
  // Coordinates stand nearest of all, and would use up the allowance.
  const isFileLabel = ({ box, beside }: Start): boolean =>
    !beside &&
    box.right - box.left < 0.5 &&
    Math.abs((((box.left + box.right) / 2) % 1) - 0.5) < 0.15 &&
    gapToBoard(box) < 0.5;
  const rank = (start: Start): number => gapToBoard(start.box) + (isFileLabel(start) ? 2 : 0);
  return starts.sort((a, b) => rank(a) - rank(b));
}

/** From each start, a window as tall as its letters and some ten letters long. */
export function cutWindows(raster: Raster, project: Projection, starts: Start[]): Float32Array {
  const windows = new Float32Array(starts.length * WINDOW_LENGTH);
  starts.forEach(({ box }, i) => {
    const tall = box.bottom - box.top;
    const quad = quadOf(
      project,
      box.left - tall * 0.4,
      box.top - tall * 0.2,
      box.left + tall * 7.6,
      box.bottom + tall * 0.25,
    );
    levelAgainstBackground(cutGreyPatch(raster, quad, WIDTH, HEIGHT), windows.subarray(i * WINDOW_LENGTH));
  });
  return windows;
}

export interface Surroundings {
  /** Markers and letters count only in print: a program's icons look just like them. */
  print: boolean;
  /** The centres of the other boards, which own whatever is nearer to them. */
  neighbours: Point[];
}

/** The side to move according to what is printed around a board. */
export async function readPrintedTurn(
  raster: Raster,
  project: Projection,
  { print, neighbours }: Surroundings,
  network: Network,
): Promise<Colour | null> {
  const starts = findStarts(raster, project, print)
    .filter(({ box }) => {
      const at = project((box.left + box.right) / 2, (box.top + box.bottom) / 2);
      const legible = distance(project(box.left, box.top), project(box.left, box.bottom)) >= 4.5;
      return legible && neighbours.every((centre) => distance(at, centre) > distance(at, project(4, 4)));
    })
    .slice(0, MOST_STARTS);
  const rows = await classify(network, cutWindows(raster, project, starts), starts.length);
  const said = new Set<Colour>();
  rows.forEach((row, i) => {
    const [colour, kind] = WORD_CLASSES[indexOfLargest(row)].split(' ');
    const counts = kind === 'words' || (print && kind === 'marker') || (print && kind === 'letter' && starts[i].beside);
    if (counts && Math.max(...row) > 0.85) said.add(colour as Colour);
  });
  return said.size === 1 ? [...said][0] : null;
}
