import { PIECES, type Piece, type Square, indexOfSquare, squareAt } from '../position/board.ts';
import { byId, create, describePiece, squareClasses } from './dom.ts';
import type { Draft } from './draft.ts';

const ARROW_STEPS: Record<string, [columns: number, rows: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Builds the editable board and returns the function that shows a draft on it. */
export function createBoardView(onPlace: (square: Square, piece: Piece | null) => void): (draft: Draft) => void {
  const askForPiece = createPicker(onPlace);
  // The board is one stop for Tab; arrows move within it.
  const cells = Array.from({ length: 64 }, (_, cell) => create('button', { tabIndex: cell === 0 ? 0 : -1 }));
  byId('board').append(...cells);

  for (const [cell, button] of cells.entries()) {
    button.addEventListener('focus', () => cells.forEach((other) => (other.tabIndex = other === button ? 0 : -1)));
    button.addEventListener('click', () => askForPiece(button.value as Square));
    button.addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const step = ARROW_STEPS[event.key];
      const piece = PIECES.find((letter) => letter === event.key);
      if (step) cells[clamp((cell >> 3) + step[1]) * 8 + clamp((cell % 8) + step[0])].focus();
      else if (piece || event.key === 'Delete' || event.key === 'Backspace')
        onPlace(button.value as Square, piece ?? null);
      else return;
      event.preventDefault();
    });
  }

  return ({ position, bottom, uncertain }) => {
    for (const [cell, button] of cells.entries()) {
      const square = squareAt(bottom === 'white' ? cell : 63 - cell);
      const piece = position.board[indexOfSquare(square)];
      const doubtful = uncertain.includes(square);
      button.value = square;
      button.className = squareClasses(piece);
      button.classList.toggle('dark', (cell + (cell >> 3)) % 2 === 1);
      button.classList.toggle('doubtful', doubtful);
      button.setAttribute('aria-label', `${square}, ${describePiece(piece)}${doubtful ? ', doubtful' : ''}`);
      button.replaceChildren();
      if (cell % 8 === 0) button.append(create('span', { className: 'rank', textContent: square[1] }));
      if (cell >= 56) button.append(create('span', { className: 'file', textContent: square[0] }));
    }
  };
}

function createPicker(onPlace: (square: Square, piece: Piece | null) => void): (square: Square) => void {
  const dialog = byId<HTMLDialogElement>('picker');
  let chosenSquare: Square;
  for (const piece of PIECES) {
    const button = create('button', { value: piece, className: squareClasses(piece) });
    button.setAttribute('aria-label', describePiece(piece));
    byId('picker-pieces').append(button);
  }
  dialog.addEventListener('submit', ({ submitter }) => {
    const { value } = submitter as HTMLButtonElement;
    if (value) onPlace(chosenSquare, value === 'empty' ? null : (value as Piece));
  });
  // Only the backdrop is the dialog itself: the form covers the rest.
  dialog.addEventListener('click', ({ target }) => target === dialog && dialog.close());

  return (square) => {
    chosenSquare = square;
    byId('picker-title').textContent = `What is on ${square}?`;
    dialog.showModal();
  };
}

function clamp(line: number): number {
  return Math.min(7, Math.max(0, line));
}
