import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { type BrowserContextOptions, type Page, chromium } from 'playwright-core';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { renderBoard } from '../../src/index.ts';
import { SMALL_FILES } from '../support/formats.ts';
import { ENDGAME, MIDDLEGAME, blank, screenshot } from '../support/pictures.ts';
import { ROOT } from '../support/processes.ts';
import { serviceForThisTest, startTestService } from '../support/service.ts';

const service = await startTestService();
const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
afterAll(() => Promise.all([browser.close(), service.stop()]));
const picture = await screenshot();

/** Fails the test on a script error, a blocked resource or a request to another origin. */
async function open(options: BrowserContextOptions = {}, url = service.url) {
  const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'], ...options });
  const page = await context.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => /Content Security/.test(message.text()) && faults.push(message.text()));
  page.on('request', (request) => new URL(request.url()).origin !== url && faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const fenOf = (page: Page) => expect.poll(() => page.locator('#fen:visible').inputValue());
const statusOf = (page: Page) => expect.poll(() => page.getByRole('status').textContent());
const photograph = (page: Page, name: string) =>
  page.screenshot({ path: join(ROOT, `runs/page/${name}.png`), fullPage: true });

async function choose(page: Page, buffer: Buffer, name = 'board.png') {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Choose a picture').click()]);
  await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer });
}

it('reads a pasted picture, outlines the board, and copies a corrected FEN', async () => {
  const page = await open();
  await photograph(page, 'start');
  await page.evaluate(
    (bytes) =>
      navigator.clipboard.write([
        new ClipboardItem({ 'image/png': new Blob([new Uint8Array(bytes)], { type: 'image/png' }) }),
      ]),
    [...picture],
  );
  await page.keyboard.press('ControlOrMeta+V');
  await fenOf(page).toBe(`${MIDDLEGAME} w - - 0 1`);
  const [shown, outline] = [await page.locator('#picture').boundingBox(), await page.locator('polygon').boundingBox()];
  expect((outline!.x + outline!.width / 2 - shown!.x) / shown!.width).toBeCloseTo(482 / 1280, 1);
  await photograph(page, 'desktop');

  await button(page, 'h3, white pawn').click();
  await photograph(page, 'picker');
  await button(page, 'white rook').click();
  await button(page, 'Switch turn').click();
  await button(page, 'Copy FEN').click();
  const corrected = `${MIDDLEGAME.replace('N1P', 'N1R')} b - - 0 1`;
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(corrected);
  expect(await page.locator('#lichess').getAttribute('href')).toBe(
    `https://lichess.org/analysis/${corrected.replaceAll(' ', '_')}?color=white`,
  );
});

it('is corrected by keyboard alone, and says when the position is illegal', async () => {
  const page = await open();
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await fenOf(page).toContain(MIDDLEGAME);
  for (const key of ['Tab', 'Delete', 'ArrowDown', 'ArrowRight', 'K', 'Enter', 'Escape'])
    await page.keyboard.press(key);
  await fenOf(page).toMatch(/^2bq1rk1\/1Kp1bppp\//);
  expect(await page.locator('#remarks').textContent()).toContain('White has 2 kings.');
  expect(await page.locator('#lichess').getAttribute('href')).toContain('/editor/');
  for (const name of ['Undo', 'Undo', 'Rotate']) await button(page, name).press('Enter');
  await fenOf(page).toContain([...MIDDLEGAME].toReversed().join(''));
});

it('fits a phone, and switches among the boards of a dropped picture', async () => {
  const page = await open({
    viewport: { width: 360, height: 740 },
    isMobile: true,
    hasTouch: true,
    colorScheme: 'dark',
  });
  const drawings = await Promise.all([MIDDLEGAME, ENDGAME].map((placement) => renderBoard(placement)));
  const two = await blank(1300, 700)
    .composite(drawings.map((input, index) => ({ input, left: 40 + index * 640, top: 50 })))
    .png()
    .toBuffer();
  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], 'two.png'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [...two],
  );
  await button(page, 'Board 2').tap();
  await fenOf(page).toContain(ENDGAME);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await photograph(page, 'phone');
});

it('marks the doubtful squares that the service names, until they are fixed', async () => {
  const page = await open();
  await page.route('**/api/scan', async (route) => {
    const json = await (await route.fetch({ postData: picture })).json();
    json.boards[0].uncertain = ['e4', 'a5'];
    await route.fulfill({ json });
  });
  await choose(page, picture);
  await button(page, 'a5, empty, doubtful').waitFor();
  await photograph(page, 'doubt');
  await button(page, 'a5, empty, doubtful').press('Delete');
  expect(await page.locator('#remarks').textContent()).toBe('Check e4.');
});

it('reads a HEIC that the browser cannot show, and explains files that give no board', async () => {
  const page = await open();
  await choose(page, await SMALL_FILES['tiled and turned HEIC'](), 'IMG_0001.HEIC');
  await fenOf(page).toContain(MIDDLEGAME);
  await choose(page, Buffer.from('%PDF-1.7'), '<img src=x onerror=throw(1)>.pdf');
  await statusOf(page).toContain('This is a PDF');
  expect(await page.locator('#editor').isVisible()).toBe(false);
  await choose(page, await blank(300, 200).png().toBuffer());
  await statusOf(page).toContain('no chess board');
});

it('asks for the API key, then scans the same picture', async () => {
  const page = await open({}, (await serviceForThisTest({ FENLENS_API_KEY: 'key' })).url);
  await choose(page, picture);
  await page.getByLabel('API key').fill('key');
  await page.keyboard.press('Enter');
  await fenOf(page).toContain(MIDDLEGAME);
});
