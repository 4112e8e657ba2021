import type { ScanResult } from '../scanner/types.ts';
import { byId, create } from './dom.ts';

const picture = byId<HTMLImageElement>('picture');
const outlines = byId<SVGSVGElement>('outlines');
const choices = byId('board-choices');

export async function showPicture(file: Blob): Promise<void> {
  URL.revokeObjectURL(picture.src);
  const url = (picture.src = URL.createObjectURL(file));
  outlines.replaceChildren();
  choices.replaceChildren();
  // Most browsers cannot show HEIC or TIFF, which the server reads all the same.
  const shown = await picture.decode().then(
    () => true,
    () => false,
  );
  if (picture.src !== url) return;
  byId('picture-frame').hidden = !shown;
  byId('no-preview').hidden = shown;
  byId('source').hidden = false;
}

export function outlineBoards({ boards, width, height }: ScanResult, onChoose: (index: number) => void): void {
  outlines.setAttribute('viewBox', `0 0 ${width} ${height}`);
  for (const [index, { corners }] of boards.entries()) {
    const outline = document.createElementNS('http://www.w3.org/2000/svg', 'polygon');
    outline.setAttribute('points', corners.join(' '));
    outline.addEventListener('click', () => onChoose(index));
    outlines.append(outline);
    if (boards.length > 1) {
      choices.append(create('button', { textContent: `Board ${index + 1}`, onclick: () => onChoose(index) }));
    }
  }
}

export function markChosenBoard(chosen: number): void {
  [...outlines.children].forEach((outline, index) => outline.classList.toggle('chosen', index === chosen));
  [...choices.children].forEach((button, index) => button.setAttribute('aria-pressed', String(index === chosen)));
}
