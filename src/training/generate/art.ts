import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { GlobalFonts, loadImage, type Image } from '@napi-rs/canvas';
import sharp from 'sharp';
import { colourOf, PIECES, type Piece } from '../../position/board.ts';

export interface PieceSet {
  name: string;
  family: string;
  novelty: boolean;
  /** How often it is drawn, relative to the others. */
  weight: number;
  images: Record<Piece, Image>;
}

export interface Picture {
  name: string;
  weight: number;
  image: Image;
}

export interface RealPosition {
  fen: string;
  /** In UCI, or `-`. */
  lastMove: string;
}

export interface Art {
  pieceSets: PieceSet[];
  boards: Picture[];
  backgrounds: Picture[];
  positions: RealPosition[];
  fonts: string[];
}

/** Used where installed; the DejaVu faces come from npm and are always there. */
const SYSTEM_FONTS = [
  'Roboto', 'Open Sans', 'Noto Sans', 'Noto Serif', 'Liberation Sans', 'Liberation Serif', 'Liberation Mono',
  'Carlito', 'EB Garamond', 'Old Standard TT', 'Latin Modern Roman', 'C059', 'P052', 'URW Bookman',
  'URW Gothic', 'Nimbus Sans', 'Nimbus Sans Narrow', 'Nimbus Roman',
]; // prettier-ignore

export function registerBundledFonts(): string[] {
  const { resolve } = createRequire(import.meta.url);
  return ['DejaVuSans', 'DejaVuSerif', 'DejaVuSansCondensed'].map((face) => {
    GlobalFonts.registerFromPath(resolve(`dejavu-fonts-ttf/ttf/${face}.ttf`), face);
    return face;
  });
}

export function isSiteArt({ name }: { name: string }): boolean {
  return /^(lichess|chesscom)-/.test(name);
}

export function isBookArt({ name }: { name: string }): boolean {
  return name.startsWith('book-');
}

export function pieceFileName(piece: Piece): string {
  return `${colourOf(piece)[0]}${piece.toUpperCase()}.png`;
}

function readTable(path: string): string[][] {
  const lines = readFileSync(path, 'utf8').trim().split(/\r?\n/);
  return lines.map((line) => line.split('\t'));
}

export function readPositions(folder: string, file = 'games.tsv'): RealPosition[] {
  return readTable(join(folder, 'positions', file)).map(([fen, lastMove]) => ({ fen, lastMove }));
}

/** The sites' defaults and the publishers' usual fonts are met most, and decorative fonts hardly ever. */
const WEIGHTS: [RegExp, number][] = [
  [/^(lichess-cburnett|chesscom-neo)$/, 6],
  [/^book-(merida|alpha|uscf|leipzig|hastings|oldstyle|zurich|isdiagram|skaknew|cheq|berlin|cases|scan|lucas)/, 2],
  [/^book-(mark|cube|harlequin|adventurer|jiutepec|maya|motif|marroquin)/, 0.3],
  // Logos, veins and scribbles look like pieces until the network has seen enough of them.
  [/^(chesscom-burled-wood|chesscom-parchment|lichess-blue-marble|lichess-horsey\.)/, 10],
  [/^(lichess|chesscom)-/, 1.7],
];

function weightOf(name: string): number {
  return WEIGHTS.find(([pattern]) => pattern.test(name))?.[1] ?? 1;
}

async function loadPieceSet(folder: string, name: string, notes: string): Promise<PieceSet> {
  const images = await Promise.all(PIECES.map((piece) => loadImage(join(folder, name, pieceFileName(piece)))));
  const novelty = notes.includes('novelty');
  return {
    name,
    family: /family=([\w-]+)/.exec(notes)?.[1] ?? name,
    novelty,
    weight: novelty ? 0.2 : weightOf(name),
    images: Object.fromEntries(PIECES.map((piece, i) => [piece, images[i]])) as Record<Piece, Image>,
  };
}

function loadPictures(folder: string): Promise<Picture[]> {
  return Promise.all(
    readdirSync(folder).map(async (name) => {
      const resized = sharp(join(folder, name)).resize(720, 720, { fit: 'inside', withoutEnlargement: true });
      return {
        name,
        weight: weightOf(name),
        image: await loadImage(await resized.png({ compressionLevel: 0 }).toBuffer()),
      };
    }),
  );
}

export async function loadArt(folder: string): Promise<Art> {
  const notes = new Map(readTable(join(folder, 'SOURCES.tsv')).map((row) => [row[1], row[5]]));
  const pieces = join(folder, 'pieces');
  return {
    pieceSets: await Promise.all(
      readdirSync(pieces).map((name) => loadPieceSet(pieces, name, notes.get(`pieces/${name}`) ?? '')),
    ),
    boards: await loadPictures(join(folder, 'boards')),
    backgrounds: await loadPictures(join(folder, 'backgrounds')),
    positions: readPositions(folder),
    fonts: [...registerBundledFonts(), ...SYSTEM_FONTS.filter((family) => GlobalFonts.has(family))],
  };
}

/** Ordinary designs that few pictures use, so that training loses little by never seeing them. */
const HELD_OUT_FAMILIES = new Set([
  'app-foundry-iowa',
  'app-lucas-regular2',
  'app-sharechess-tfb',
  'book-aquarium',
  'book-lucena',
  'book-smart',
  'book-tepoztlan',
]);

/** In a folder with none of those families, both halves are the whole. */
export function splitArt(art: Art): { training: Art; validation: Art } {
  const heldOut = art.pieceSets.filter((set) => HELD_OUT_FAMILIES.has(set.family));
  return {
    training: { ...art, pieceSets: art.pieceSets.filter((set) => !heldOut.includes(set)) },
    validation: heldOut.length > 0 ? { ...art, pieceSets: heldOut } : art,
  };
}
