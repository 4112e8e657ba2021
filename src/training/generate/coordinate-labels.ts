import { isRankEdge, labelsAlong, type Edge, type Place } from '../../vision/clues/coordinates.ts';
import { chooseFont, isDarkSquare, UNIT, type Pen } from './pen.ts';

export interface CoordinateLabels extends Place {
  /** Eight characters, from the top or the left. */
  text: string;
}

/** `along` is the place within each square, `depth` the distance inwards from the edge, both in units. */
function drawEdge(pen: Pen, edge: Edge, text: string, along: number, depth: number, colours: string[]): void {
  const across = edge === 'left' || edge === 'top' ? depth : 8 * UNIT - depth;
  const line = edge === 'left' || edge === 'top' ? 0 : 7;
  [...text].forEach((character, index) => {
    pen.context.fillStyle = colours[isDarkSquare(line * 8 + index) ? 1 : 0];
    const place = index * UNIT + along;
    if (isRankEdge(edge)) pen.context.fillText(character, across, place);
    else pen.context.fillText(character, place, across);
  });
}

/** `colours` are for labels on light and on dark squares. */
export function drawCoordinates(pen: Pen, flipped: boolean, inside: boolean, colours: string[]): CoordinateLabels[] {
  const { context, random } = pen;
  const size = inside ? random.between(13, 29) : random.between(20, 62);
  const capitals = random.chance(0.25);
  const edges: Edge[] = [random.chance(inside ? 0.55 : 0.85) ? 'left' : 'right', 'bottom'];
  if (!inside && random.chance(0.3)) edges.push(edges[0] === 'left' ? 'right' : 'left', 'top');
  context.font = chooseFont(pen, size);
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  return edges.map((edge) => {
    const text = labelsAlong(edge, flipped ? 'black' : 'white').join('');
    const upright = isRankEdge(edge);
    const nearCorner = size / 2 + random.between(0, 7);
    const cornered = upright || random.chance(0.5) ? nearCorner : UNIT - nearCorner;
    const along = inside ? (random.chance(0.8) ? cornered : random.between(15, 85)) : 50 + random.around(14);
    const gap = inside ? random.between(0, 7) : random.between(3, 64 - size * 0.6);
    const depth = (size * (upright ? 0.33 : 0.48) + gap) * (inside ? 1 : -1);
    drawEdge(pen, edge, capitals ? text.toUpperCase() : text, along, depth, colours);
    return { edge, inside, text };
  });
}
