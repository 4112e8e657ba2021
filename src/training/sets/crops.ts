import { parseFen } from '../../position/fen.ts';
import type { Board } from '../../position/board.ts';
import { isSiteArt, type Art } from '../generate/art.ts';
import { createPen, rasterOf, UNIT } from '../generate/pen.ts';
import { drawPieces } from '../generate/pieces.ts';
import { Random } from '../generate/random.ts';
import { toSharp } from '../generate/wear.ts';
import type { LabelledPicture } from './labelled-picture.ts';

/** Real positions, exactly cropped, in one site's pieces on one of its boards, 320 to 720 px, as PNG and JPEG. */
export async function* makeCrops(art: Art, seed: number, count: number): AsyncGenerator<LabelledPicture> {
  const random = new Random(seed);
  for (let made = 0; made < count; made++) {
    const set = random.pick(art.pieceSets.filter((candidate) => isSiteArt(candidate) && !candidate.novelty));
    const theme = random.pick(art.boards.filter(({ name }) => name.startsWith(set.name.split('-')[0])));
    const { fen } = random.pick(art.positions);
    const board = parseFen(fen)?.board as Board;
    const bottom = random.pick(['white', 'black'] as const);
    const side = 320 + random.below(401);
    const pen = createPen(art, random, side, side);
    // Some boards are translucent, and lie on the sites' dark page.
    pen.context.fillStyle = '#302e2b';
    pen.context.fillRect(0, 0, side, side);
    pen.context.drawImage(theme.image, 0, 0, side, side);
    pen.context.scale(side / (8 * UNIT), side / (8 * UNIT));
    drawPieces(pen, bottom === 'white' ? board : board.toReversed(), set.images, { scale: 1, looseness: 0 });
    const image = toSharp(rasterOf(pen));
    const extension = made % 2 === 0 ? 'png' : 'jpg';
    yield {
      bytes: await (extension === 'png' ? image.png() : image.jpeg({ quality: 60 + random.below(36) })).toBuffer(),
      extension,
      boards: [{ placement: fen.split(' ')[0], bottom, turn: null }],
      // Nothing in these pictures shows the way up.
      tags: ['orientation-assumed', set.name, theme.name],
    };
  }
}
