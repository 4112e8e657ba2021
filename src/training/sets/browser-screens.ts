// Whole screens drawn by Chromium with Lichess's board widget. As a check on the training generator, this file
// imports nothing from it.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { chromium } from 'playwright-core';
import sharp from 'sharp';
import type { LabelledPicture } from './labelled-picture.ts';

const WIDGET = dirname(createRequire(import.meta.url).resolve('chessground/assets/chessground.base.css'));
const ROLES = { P: 'pawn', N: 'knight', B: 'bishop', R: 'rook', Q: 'queen', K: 'king' };
const SCREENS = [
  { width: 1920, height: 1080, scale: 1 },
  { width: 1366, height: 768, scale: 1 },
  { width: 1440, height: 900, scale: 2 },
  { width: 390, height: 844, scale: 3 },
];

/** Each site's way of placing coordinates and marking the last move. */
const SITE_STYLES = {
  lichess: (): string => `
    .cg-wrap coords { font: bold 12px 'Noto Sans', sans-serif; opacity: 1 }
    .cg-wrap coords.ranks { left: auto; right: 0; top: 1px; width: .8em } .cg-wrap coords.ranks coord { transform: none }
    .cg-wrap coords.files { left: 0; bottom: 0; height: 1.4em; text-align: left; text-transform: none }
    .cg-wrap coords.files coord { flex: 1 1 0; padding-left: 4px }
    .orientation-white coords :nth-child(odd), .orientation-black coords :nth-child(even) { color: #f4f1e8 }
    .orientation-white coords :nth-child(even), .orientation-black coords :nth-child(odd) { color: #594636 }
    .orientation-white .ranks :nth-child(odd), .orientation-black .ranks :nth-child(even) { color: #594636 }
    .orientation-white .ranks :nth-child(even), .orientation-black .ranks :nth-child(odd) { color: #f4f1e8 }
    cg-board square.last-move { background: rgba(155, 199, 0, .41) }`,
  chesscom: (side: number): string => `
    .cg-wrap coords { font: 600 ${side * 0.028}px Roboto, sans-serif; opacity: 1 }
    .cg-wrap coords.ranks { left: .75%; top: .5% } .cg-wrap coords.ranks coord { transform: none }
    .cg-wrap coords.files { left: -1%; bottom: .3%; height: 1.2em; text-align: right; text-transform: none }
    .cg-wrap coords.files coord { flex: 1 1 0 }
    .orientation-white coords :nth-child(odd), .orientation-black coords :nth-child(even) { color: #f2f2e0 }
    .orientation-white coords :nth-child(even), .orientation-black coords :nth-child(odd) { color: #55604a }
    cg-board square.last-move { background: rgba(255, 255, 51, .5) }`,
};

function picture(path: string): string {
  return `url(data:image/${path.endsWith('.png') ? 'png' : 'jpeg'};base64,${readFileSync(path, 'base64')})`;
}

function pieceStyles(folder: string): string {
  const rules = ['white', 'black'].flatMap((colour) =>
    Object.entries(ROLES).map(
      ([letter, role]) =>
        `.cg-wrap piece.${colour}.${role} { background-image: ${picture(join(folder, `${colour[0]}${letter}.png`))} }`,
    ),
  );
  return rules.join('\n');
}

function pageAround(side: number, dark: boolean, styles: string): string {
  const moves = Array.from(
    { length: 22 },
    (_, i) => `<tr><td>${i + 1}<td>N${'cfde'[i % 4]}${(i % 6) + 2}<td>Bx${'gbe'[i % 3]}5`,
  );
  return `<style>${readFileSync(join(WIDGET, 'chessground.base.css'), 'utf8')} ${styles}
    body { margin: 0; font: 14px sans-serif; background: ${dark ? '#262421' : '#edebe9'}; color: ${dark ? '#bababa' : '#4d4d4d'} }
    nav, p { padding: 8px 12px; margin: 0 } main { display: flex; flex-wrap: wrap; gap: 24px; justify-content: center }
    td { padding: 3px 18px; border-bottom: 1px solid #8884 } cg-board { background-size: cover }</style>
    <nav><b>PLAY</b> PUZZLES LEARN WATCH TOOLS</nav>
    <main><div><p>Opponent (1843) 04:12</p><div id="board" style="width: ${side}px; height: ${side}px"></div>
    <p>You (1790) 03:58</p></div><table>${moves.join('')}</table></main>`;
}

/** Half are endgames, half from Black's side and half recompressed as Telegram does, in every combination. */
export async function* makeBrowserScreens(
  art: string,
  seed: number,
  count: number,
  browserPath: string,
): AsyncGenerator<LabelledPicture> {
  let draws = 0;
  const below = (limit: number): number =>
    createHash('sha256').update(`${seed}:${draws++}`).digest().readUInt32BE() % limit;
  const pick = <T>(items: T[]): T => items[below(items.length)];
  const rowsOf = (file: string): string[][] =>
    readFileSync(join(art, file), 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split('\t'));
  const novelties = rowsOf('SOURCES.tsv')
    .filter((row) => row[5].includes('novelty'))
    .map((row) => row[1]);
  const games = rowsOf('positions/games.tsv').filter(([, move]) => move !== '-');
  const isEndgame = ([fen]: string[]): boolean => fen.split(' ')[0].replace(/[^a-z]/gi, '').length <= 10;
  const pools = [games.filter(isEndgame), games.filter((game) => !isEndgame(game))];
  const widget = readFileSync(join(WIDGET, '../dist/chessground.min.js'), 'base64');

  const browser = await chromium.launch({ executablePath: browserPath, args: ['--disable-gpu', '--disable-quic'] });
  try {
    const tabs = await Promise.all(
      SCREENS.map(({ scale, ...viewport }) => browser.newPage({ viewport, deviceScaleFactor: scale })),
    );
    for (let made = 0; made < count; made++) {
      const [fen, move] = pick(pools[made & 1]);
      const bottom = made & 2 ? 'black' : 'white';
      const site = pick(['lichess', 'chesscom'] as const);
      const [set, theme] = ['pieces', 'boards'].map((kind) =>
        pick(
          readdirSync(join(art, kind)).filter(
            (name) => name.startsWith(site) && !novelties.includes(`${kind}/${name}`),
          ),
        ),
      );
      const screen = below(SCREENS.length);
      const { width, height } = SCREENS[screen];
      const side = Math.floor((width < height ? width : height * (0.55 + below(31) / 100)) / 8) * 8;
      const styles = `${SITE_STYLES[site](side)} ${pieceStyles(join(art, 'pieces', set))}
        cg-board { background-color: #302e2b; background-image: ${picture(join(art, 'boards', theme))} }`;
      const config = { fen, orientation: bottom, lastMove: [move.slice(0, 2), move.slice(2, 4)], viewOnly: true };
      await tabs[screen].setContent(pageAround(side, below(3) > 0, styles));
      await tabs[screen].evaluate(`import('data:text/javascript;base64,${widget}').then(({ Chessground }) => {
        Chessground(document.getElementById('board'), ${JSON.stringify(config)});
        return new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
      })`);
      const shot = await tabs[screen].screenshot();
      const recompressed = (made & 4) > 0;
      const [placement, turn] = fen.split(' ');
      yield {
        bytes: recompressed
          ? await sharp(shot).resize(1280, 1280, { fit: 'inside' }).jpeg({ quality: 80 }).toBuffer()
          : shot,
        extension: recompressed ? 'jpg' : 'png',
        boards: [{ placement, bottom, turn: turn as 'w' | 'b' }],
        tags: [set, theme],
      };
    }
  } finally {
    await browser.close();
  }
}
