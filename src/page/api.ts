import { byId } from './dom.ts';

const keyForm = byId<HTMLFormElement>('key-form');
const keyBox = byId<HTMLInputElement>('key');

/** Calls the service, asking the user for its key if it wants one. Rejects with a sentence to show. */
export async function callApi(path: string, init: RequestInit & { signal: AbortSignal }): Promise<Response> {
  const key = keyBox.value.trim();
  const response = await fetch(path, { ...init, headers: key ? { authorization: `Bearer ${key}` } : {} }).catch(() => {
    throw new Error('The server cannot be reached. Is fenlens still running?');
  });
  keyForm.hidden = response.status !== 401;
  if (response.ok) return response;
  if (response.status === 401) {
    keyBox.focus();
    throw new Error(key ? 'That key was not accepted.' : 'This service needs its API key.');
  }
  // A proxy in between answers in HTML.
  const failure: { error?: string } = await response.json().catch(() => ({}));
  throw new Error(failure.error ?? `The server answered ${response.status}. Try again in a moment.`);
}

export function onKeyEntered(retry: () => void): void {
  keyForm.addEventListener('submit', (event) => {
    event.preventDefault();
    retry();
  });
}
