import type { ScanResult } from '../scanner/types.ts';
import { callApi, onKeyEntered } from './api.ts';
import { byId } from './dom.ts';
import { type Draft, startDraft } from './draft.ts';
import { createEditor } from './editor.ts';
import { markChosenBoard, outlineBoards, showPicture } from './picture-view.ts';

type PictureSource = (signal: AbortSignal) => Promise<Blob>;

const EXAMPLE = 'r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1_b';

let drafts: Draft[] = [];
let chosen = 0;
let latest: { source: PictureSource; controller: AbortController } | undefined;

const showDraft = createEditor((change) => {
  drafts[chosen] = change(drafts[chosen]);
  showDraft(drafts[chosen]);
});

function chooseBoard(index: number): void {
  chosen = index;
  markChosenBoard(index);
  showDraft(drafts[index]);
}

function setStatus(text: string, failed = false): void {
  byId('status').textContent = text;
  byId('status').classList.toggle('failed', failed);
}

async function scan(source: PictureSource): Promise<void> {
  latest?.controller.abort();
  latest = { source, controller: new AbortController() };
  const { signal } = latest.controller;
  showDraft(undefined);
  setStatus('Reading the picture…');
  try {
    const body = await source(signal);
    document.body.classList.add('has-picture');
    void showPicture(body);
    const result: ScanResult = await (await callApi('api/scan', { method: 'POST', body, signal })).json();
    drafts = result.boards.map(startDraft);
    outlineBoards(result, chooseBoard);
    chooseBoard(0);
    setStatus(summarise(result), drafts.length === 0);
  } catch (error) {
    if (!signal.aborted) setStatus((error as Error).message, true);
  }
}

function summarise({ boards, omitted, notes }: ScanResult): string {
  if (boards.length === 0)
    return 'I found no chess board in this picture. Try a closer crop, with the whole board in it.';
  const found = boards.length === 1 ? 'Found a board.' : `Found ${boards.length} boards.`;
  return [found, ...(omitted > 0 ? [`Left out ${omitted} more; crop the picture to read them.`] : []), ...notes].join(
    ' ',
  );
}

function scanFirst(files: FileList | null | undefined): void {
  const file = files?.[0];
  if (file) void scan(async () => file);
  else setStatus('That was not a picture. Copy or drag the picture itself, not its address.', true);
}

const fileInput = byId<HTMLInputElement>('file');
byId('choose').addEventListener('click', () => fileInput.click());
fileInput.addEventListener('change', () => {
  scanFirst(fileInput.files);
  // Otherwise choosing the same file again would not count as a change.
  fileInput.value = '';
});
byId('example').addEventListener('click', () => {
  void scan(async (signal) => (await callApi(`api/board.png?fen=${EXAMPLE}`, { signal })).blob());
});
document.addEventListener('paste', (event) => {
  if (!(event.target instanceof HTMLInputElement)) scanFirst(event.clipboardData?.files);
});
for (const type of ['dragover', 'dragleave', 'drop'] as const) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle('dragging', type === 'dragover');
    if (type === 'drop') scanFirst(event.dataTransfer?.files);
  });
}
onKeyEntered(() => void scan(latest!.source));
