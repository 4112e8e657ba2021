export type Point = [x: number, y: number];
/** Clockwise from the top left. */
export type Quad = [Point, Point, Point, Point];
/** Maps board coordinates, in squares from the top left corner, to the picture, where pixel centres lie at halves. */
export type Projection = (u: number, v: number) => Point;

/** A lattice point and where it was seen. */
export interface Match {
  u: number;
  v: number;
  x: number;
  y: number;
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
}

/** Sorts the first `count` values by insertion, which for so few is much quicker than the built-in sort. */
export function medianInPlace(values: number[], count: number): number {
  for (let i = 1; i < count; i++) {
    const value = values[i];
    let slot = i;
    for (; slot > 0 && values[slot - 1] > value; slot--) values[slot] = values[slot - 1];
    values[slot] = value;
  }
  return values[count >> 1];
}

export function median(values: number[]): number {
  return medianInPlace(values.slice(), values.length);
}

export function quadOf(project: Projection, left: number, top: number, right: number, bottom: number): Quad {
  return [project(left, top), project(right, top), project(right, bottom), project(left, bottom)];
}

export function outlineOf(project: Projection): Quad {
  return quadOf(project, 0, 0, 8, 8);
}

/** The mean length of a square's side, in pixels. */
export function squareSize(project: Projection): number {
  return (distance(project(0, 4), project(8, 4)) + distance(project(4, 0), project(4, 8))) / 16;
}

export function contains(quad: Quad, x: number, y: number): boolean {
  for (let side = 0; side < 4; side++) {
    const from = quad[side];
    const to = quad[(side + 1) & 3];
    if ((to[0] - from[0]) * (y - from[1]) < (to[1] - from[1]) * (x - from[0])) return false;
  }
  return true;
}

/** The upright view of a board that lies turned clockwise by so many quarters. */
export function turned(project: Projection, quarters: number): Projection {
  return quarters === 0 ? project : turned((u, v) => project(8 - v, u), quarters - 1);
}

/** Least squares by the normal equations. Each row holds its terms and then its target; `ridge` pulls towards zero. */
export function leastSquares(rows: number[][], ridge = 1e-9): number[] {
  const size = rows[0].length - 1;
  const width = size + 1;
  const system = new Float64Array(size * width);
  for (const row of rows) {
    for (let i = 0; i < size; i++) {
      if (row[i] !== 0) for (let j = 0; j < width; j++) system[i * width + j] += row[i] * row[j];
    }
  }
  for (let i = 0; i < size; i++) system[i * width + i] += ridge;
  for (let pivot = 0; pivot < size; pivot++) {
    for (let i = 0; i < size; i++) {
      if (i === pivot) continue;
      const factor = system[i * width + pivot] / system[pivot * width + pivot];
      for (let j = pivot; j < width; j++) system[i * width + j] -= factor * system[pivot * width + j];
    }
  }
  return Array.from({ length: size }, (_, i) => system[i * width + size] / system[i * width + i]);
}

/** The homography that best explains the matches. `stiffness` holds it near an affine map while they are few. */
export function fitProjection(matches: Match[], stiffness = 0): Projection {
  const origin = matches[0];
  const scale = Math.max(...matches.map(({ x, y }) => Math.abs(x - origin.x) + Math.abs(y - origin.y)));
  const rows: number[][] = [
    [0, 0, 0, 0, 0, 0, stiffness, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, stiffness, 0],
  ];
  for (const match of matches) {
    const u = match.u - origin.u;
    const v = match.v - origin.v;
    const x = (match.x - origin.x) / scale;
    const y = (match.y - origin.y) / scale;
    rows.push([u, v, 1, 0, 0, 0, -u * x, -v * x, x], [0, 0, 0, u, v, 1, -u * y, -v * y, y]);
  }
  const [a, b, c, d, e, f, g, h] = leastSquares(rows);
  return (boardU, boardV) => {
    const u = boardU - origin.u;
    const v = boardV - origin.v;
    const depth = scale / (g * u + h * v + 1);
    return [origin.x + (a * u + b * v + c) * depth, origin.y + (d * u + e * v + f) * depth];
  };
}

export function projectionOnto(outline: Quad): Projection {
  return fitProjection(outline.map(([x, y], i) => ({ u: i === 1 || i === 2 ? 8 : 0, v: i < 2 ? 0 : 8, x, y })));
}

/** The furthest that any corner of one lies from the other's, in squares, whichever way each is turned. */
export function offset(a: Projection, b: Projection): number {
  const gaps = outlineOf(a).map((corner) => Math.min(...outlineOf(b).map((other) => distance(corner, other))));
  return Math.max(...gaps) / squareSize(a);
}
