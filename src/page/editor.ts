import { colourName } from '../position/board.ts';
import { makeFen } from '../position/fen.ts';
import { findProblems } from '../position/legality.ts';
import { lichessLink } from '../position/links.ts';
import { createBoardView } from './board-view.ts';
import { byId, create } from './dom.ts';
import { type Draft, place, rotate, switchTurn, undo } from './draft.ts';

/** Wires up the board and its controls, and returns the function that shows a draft in them. */
export function createEditor(edit: (change: (draft: Draft) => Draft) => void): (draft: Draft | undefined) => void {
  const showBoard = createBoardView((square, piece) => edit((draft) => place(draft, square, piece)));
  const fenBox = byId<HTMLTextAreaElement>('fen');
  const copyButton = byId('copy');
  byId('rotate').addEventListener('click', () => edit(rotate));
  byId('switch-turn').addEventListener('click', () => edit(switchTurn));
  byId('undo').addEventListener('click', () => edit(undo));
  copyButton.addEventListener('click', () => {
    // `navigator.clipboard` is missing on plain HTTP, which is how a phone reaches a service at home.
    fenBox.select();
    copyButton.textContent = document.execCommand('copy') ? 'Copied' : 'Copy it by hand';
    copyButton.focus();
  });

  return (draft) => {
    byId('editor').hidden = !draft;
    if (!draft) return;
    const { position, bottom, uncertain, turnIsGuess, previous } = draft;
    showBoard(draft);
    byId('turn-line').textContent = `${colourName(position.turn)} to move${turnIsGuess ? ' (a guess)' : ''}`;
    const remarks = findProblems(position).map((textContent) => create('li', { textContent, className: 'problem' }));
    if (uncertain.length > 0) remarks.push(create('li', { textContent: `Check ${uncertain.join(', ')}.` }));
    byId('remarks').replaceChildren(...remarks);
    fenBox.value = makeFen(position);
    copyButton.textContent = 'Copy FEN';
    byId<HTMLAnchorElement>('lichess').href = lichessLink(position, bottom);
    byId('undo').setAttribute('aria-disabled', String(!previous));
  };
}
