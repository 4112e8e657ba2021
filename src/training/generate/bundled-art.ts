import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Chess } from 'chess.js';
import sharp from 'sharp';
import { drawPiece } from '../../build/art.ts';
import { PIECES } from '../../position/board.ts';
import { pieceFileName } from './art.ts';
import { Random } from './random.ts';

function randomGames(): string {
  const random = new Random(7);
  const lines: string[] = [];
  for (let game = 0; game < 4; game++) {
    const chess = new Chess();
    for (let ply = 0; ply < 30 && !chess.isGameOver(); ply++) {
      const { lan } = chess.move(random.pick(chess.moves()));
      if (ply >= 10) lines.push(`${chess.fen()}\t${lan}`);
    }
  }
  return lines.join('\n');
}

/** Writes a small art folder from what npm packages supply, for tests and for trying out training. */
export async function writeBundledArt(folder: string): Promise<void> {
  const sets = ['lichess-cburnett', 'book-cburnett'];
  const at = (...parts: string[]): string => {
    mkdirSync(join(folder, ...parts.slice(0, -1)), { recursive: true });
    return join(folder, ...parts);
  };
  for (const piece of PIECES) {
    const png = await sharp(Buffer.from(drawPiece(piece)), { density: 144 })
      .resize(128)
      .png()
      .toBuffer();
    for (const set of sets) writeFileSync(at('pieces', set, pieceFileName(piece)), png);
  }
  const draw = (body: string, path: string): Promise<unknown> =>
    sharp(
      Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="512" height="512" viewBox="0 0 8 8">${body}</svg>`),
    ).toFile(path);
  await draw(
    `<pattern id="p" width="2" height="2" patternUnits="userSpaceOnUse"><path d="M0 0h2v2H0z" fill="#f0d9b5"/>
     <path d="M1 0h1v1H0v1h1z" fill="#b58863"/></pattern><rect width="8" height="8" fill="url(#p)"/>`,
    at('boards', 'lichess-brown.png'),
  );
  await draw(
    '<rect width="8" height="8" fill="#357"/><circle cx="3" cy="5" r="3" fill="#c96"/>',
    at('backgrounds', 'shapes.png'),
  );
  writeFileSync(at('positions', 'games.tsv'), randomGames());
  const sources = sets.map(
    (set) => `pieces\tpieces/${set}\tchessboard-element\tColin M.L. Burnett\tBSD\tfamily=cburnett`,
  );
  writeFileSync(at('SOURCES.tsv'), sources.join('\n'));
}
