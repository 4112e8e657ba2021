import { randomBytes } from 'node:crypto';
import { COLOURS, type Colour } from '../position/board.ts';
import { HINT_MODES, SCANNING_MODES, type Settings } from '../store/records.ts';
import type { Scope } from './events.ts';

// Button data lives on in old messages, so its form is fixed. It fits Telegram's 64 bytes and its start links.

export const COLOUR_VERBS = ['bottom', 'turn'] as const;
export const PLAIN_VERBS = ['show', 'fix', 'fen', 'hint', 'pgn', 'delete', 'open'] as const;
export const SETTING_VALUES: Record<keyof Settings, readonly string[]> = {
  scanning: SCANNING_MODES,
  hints: HINT_MODES,
};

/** It names the state that it leads to, so a second press changes nothing. */
export type AnswerAction = { answer: string; board: number } & (
  { verb: (typeof COLOUR_VERBS)[number]; colour: Colour } | { verb: (typeof PLAIN_VERBS)[number] }
);

export interface SettingAction {
  verb: 'set';
  scope: Scope;
  name: keyof Settings;
  /** Null follows the server or chat. */
  value: string | null;
}

export type Action = AnswerAction | SettingAction;

/** Unguessable, because whoever knows it may open a copy of the answer. */
export function makeAnswerId(): string {
  return randomBytes(10).toString('hex');
}

export function makeAction(action: Action): string {
  if (action.verb === 'set') return `set_${action.scope}_${action.name}_${action.value ?? 'inherit'}`;
  return `${action.verb}_${action.answer}_${action.board}${'colour' in action ? `_${action.colour}` : ''}`;
}

/** Null for anything that `makeAction` cannot have written. */
export function parseAction(data: string): Action | null {
  const setting = /^set_(space|channel)_(scanning|hints)_([a-z]+)$/.exec(data);
  if (setting) {
    const [scope, name, value] = setting.slice(1) as [Scope, keyof Settings, string];
    if (value === 'inherit' && scope === 'channel') return { verb: 'set', scope, name, value: null };
    return SETTING_VALUES[name].includes(value) ? { verb: 'set', scope, name, value } : null;
  }

  const match = /^([a-z]+)_([0-9a-f]{20})_(0|[1-9]\d?)(?:_([a-z]+))?$/.exec(data);
  if (!match) return null;
  const [, verb, answer, board, colour] = match;
  const target = { answer, board: Number(board) };
  if (isOneOf(COLOUR_VERBS, verb) && isOneOf(COLOURS, colour)) return { verb, ...target, colour };
  return isOneOf(PLAIN_VERBS, verb) && colour === undefined ? { verb, ...target } : null;
}

function isOneOf<Choice extends string>(choices: readonly Choice[], text: string): text is Choice {
  return choices.includes(text as Choice);
}
