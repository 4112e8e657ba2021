import type { Raster } from '../image/raster.ts';
import type { Board, Colour } from '../position/board.ts';
import { chooseDiagrams } from './choose-diagrams.ts';
import { readCoordinates } from './clues/coordinates.ts';
import type { SeenMove } from './clues/last-move.ts';
import { readPrintedTurn } from './clues/printed-turn.ts';
import { outlineOf, type Quad } from './geometry.ts';
import { findGrids } from './locate/find-grids.ts';
import type { Networks } from './networks.ts';
import { inReadingOrder } from './reading-order.ts';

/** All that the picture shows of one board. Squares count as drawn, from the top left. */
export interface SeenBoard {
  board: Board;
  uncertain: number[];
  outline: Quad;
  print: boolean;
  /** The colour at the bottom, by the coordinates. */
  coordinates: Colour | null;
  lastMove: SeenMove | null;
  printedTurn: Colour | null;
}

export interface Sighting {
  boards: SeenBoard[];
  omitted: number;
}

export const MOST_BOARDS = 12;

export async function readBoards(
  raster: Raster,
  networks: Networks,
  onStage?: (stage: string) => void,
): Promise<Sighting> {
  const grids = findGrids(raster);
  onStage?.('locate');

  const { diagrams, unread } = await chooseDiagrams(raster, grids, networks);
  onStage?.('classify');

  const boards: SeenBoard[] = [];
  for (const diagram of inReadingOrder(diagrams).slice(0, MOST_BOARDS)) {
    const { project, board, uncertain, lastMove, print } = diagram;
    const neighbours = diagrams.filter((other) => other !== diagram).map((other) => other.project(4, 4));
    boards.push({
      board,
      uncertain,
      outline: outlineOf(project),
      print,
      coordinates: await readCoordinates(raster, project, networks.coordinates),
      lastMove,
      printedTurn: lastMove ? null : await readPrintedTurn(raster, project, { print, neighbours }, networks.words),
    });
  }
  onStage?.('clues');
  return { boards, omitted: diagrams.length - boards.length + unread };
}
