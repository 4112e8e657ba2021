// Things on a chequered board that are no chess pieces.
import { atSquare, chooseFont, drawBackground, gibberish, traceCircle, UNIT, type Pen } from './pen.ts';
import { grey } from './random.ts';

/** Draughts men, or standing pieces seen from above: shaded discs, stacked towards a lean. */
export function drawCounters(pen: Pen, squares: number[]): void {
  const { context, random } = pen;
  const hue = random.between(15, 50);
  const sides = random.chance(0.6)
    ? [
        `hsl(${hue},${random.between(10, 75)}%,${random.between(50, 88)}%)`,
        `hsl(${hue - 15},40%,${random.between(4, 24)}%)`,
      ]
    : [random.colour(45, 100), random.colour(0, 40)];
  const standing = random.chance(0.6);
  const base = standing ? random.between(24, 38) : random.between(32, 45);
  const [leanX, leanY] = [random.around(30), random.around(45)];
  for (const square of squares) {
    atSquare(pen, square, () => {
      const colour = random.pick(sides);
      if (standing) context.translate(random.around(14), random.around(14));
      context.fillStyle = grey(0, random.between(0, 0.35));
      traceCircle(pen, 4, 5, base + 2);
      context.fill();
      const layers = standing ? 5 : 1 + random.below(3);
      for (let layer = 0; layer < layers; layer++) {
        const rise = standing ? layer / 4 : 0;
        const radius = base * (layer === 0 ? 1 : standing ? random.between(0.35, 0.7) : 1 - layer * 0.24);
        const [x, y] = [(leanX + ((square & 7) - 3.5) * 6) * rise, (leanY + ((square >> 3) - 3.5) * 6) * rise];
        traceCircle(pen, x, y, radius);
        context.fillStyle = colour;
        context.fill();
        const shade = context.createRadialGradient(x - radius / 3, y - radius / 3, 1, x, y, radius);
        shade.addColorStop(0, grey(255, random.between(0, 0.4)));
        shade.addColorStop(1, grey(0, random.between(0, 0.4)));
        context.fillStyle = shade;
        context.fill();
        context.strokeStyle = grey(0, standing ? 0.1 : 0.7);
        context.lineWidth = 2;
        context.stroke();
      }
    });
  }
}

/** A dialog with text, or a picture, over part of the board. Returns the share of each square that it hides. */
export function drawCover(pen: Pen): number[] {
  const { context, random } = pen;
  const [width, height] = [random.between(1.5, 5), random.between(1.2, 4)];
  const [left, top] = [random.between(-0.5, 8.5 - width), random.between(-0.5, 8.5 - height)];
  context.save();
  context.beginPath();
  context.roundRect(left * UNIT, top * UNIT, width * UNIT, height * UNIT, random.between(0, 15));
  context.clip();
  if (random.chance(0.5)) drawBackground(pen, left * UNIT, top * UNIT, width * UNIT, height * UNIT);
  else {
    const dark = random.chance(0.5);
    const size = random.between(20, 55);
    context.fillStyle = dark ? random.colour(5, 25) : random.colour(85, 100);
    context.fill();
    context.fillStyle = dark ? 'white' : 'black';
    context.font = chooseFont(pen, size);
    context.textAlign = 'left';
    for (let y = top * UNIT + size; y < (top + height) * UNIT; y += size * 1.4) {
      context.fillText(gibberish(random, 12), left * UNIT + 10, y);
    }
  }
  context.restore();
  const overlap = (at: number, from: number, length: number): number =>
    Math.max(0, Math.min(at + 0.85, from + length) - Math.max(at + 0.15, from)) / 0.7;
  return Array.from(
    { length: 64 },
    (_, square) => overlap(square & 7, left, width) * overlap(square >> 3, top, height),
  );
}
