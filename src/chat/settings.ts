import type { Settings } from '../store/records.ts';
import { SETTING_VALUES, type SettingAction, makeAction } from './actions.ts';
import type { Context } from './context.ts';
import { type ChatEvent, type Place, type Press, type Scope, nameMessage } from './events.ts';
import { type Button, type Line, type Reply, note } from './reply.ts';
import { UNKNOWN_BUTTON } from './wording.ts';

const NAMES = ['scanning', 'hints'] as const;
const SCANNING_LABELS: Record<string, string> = { automatic: 'Automatic', request: 'On request', off: 'Off' };
const MODERATORS_ONLY = note('Only moderators can change my settings. Ask one of them.');

/** The channel's own settings, else those of its server or chat, else the defaults. */
export function findSettings({ store }: Context, place: Place): Settings {
  return {
    scanning: 'automatic',
    // People post their running games in shared chats.
    hints: place.isPrivate ? 'on' : 'off',
    ...store.readSettings(place, null),
    ...(place.channel && store.readSettings(place, place.channel)),
  };
}

export function hintsAreOn(context: Context, place: Place): boolean {
  return context.hinter !== null && findSettings(context, place).hints === 'on';
}

export async function showSettings(context: Context, event: ChatEvent): Promise<Reply> {
  return (await event.actor.moderates('channel')) ? makePanel(context, event) : MODERATORS_ONLY;
}

export async function changeSetting(context: Context, press: Press, action: SettingAction): Promise<Reply | void> {
  const { place, actor, responder, messageId } = press;
  if (action.scope === 'channel' && !place.channel) return UNKNOWN_BUTTON;
  if (!(await actor.moderates('channel'))) return MODERATORS_ONLY;
  if (!(await actor.moderates(action.scope))) return note('Only moderators of the whole server can change this.');

  responder.expect?.('edit');
  context.store.writeSetting(place, action.scope === 'channel' ? place.channel : null, action.name, action.value);
  await context.turns.run(`panel ${nameMessage(place, messageId)}`, () =>
    responder.edit(messageId, makePanel(context, press)),
  );
}

function makePanel(context: Context, { platform, place }: ChatEvent): Reply {
  const isServer = platform.name === 'Discord' && !place.isPrivate;
  const nouns: Record<Scope, string> = { space: isServer ? 'Server' : 'Chat', channel: isServer ? 'Channel' : 'Topic' };
  const scopes: Scope[] = place.channel ? ['space', 'channel'] : ['space'];
  const chosen: Record<Scope, Partial<Settings>> = {
    space: findSettings(context, { ...place, channel: null }),
    channel: place.channel ? context.store.readSettings(place, place.channel) : {},
  };
  const labelOf = (name: keyof Settings, value: string | null): string =>
    !value ? `As ${nouns.space.toLowerCase()}` : name === 'hints' ? `Hints ${value}` : SCANNING_LABELS[value];

  const makeRow = (scope: Scope, name: keyof Settings): Button[] =>
    [...SETTING_VALUES[name], ...(scope === 'channel' ? [null] : [])].map((value) => ({
      kind: 'action',
      label: `${value === (chosen[scope][name] ?? null) ? '✓ ' : ''}${labelOf(name, value)}`,
      data: makeAction({ verb: 'set', scope, name, value }),
    }));
  const describeValue = (value: string | undefined): string =>
    value === 'request' ? 'on request' : (value ?? `as in the ${nouns.space.toLowerCase()}`);
  const describe = (scope: Scope): Line => [
    { bold: `This ${nouns[scope].toLowerCase()}` },
    place.channel ? ` (${scope === 'space' ? 'upper' : 'lower'} two rows)` : '',
    `: ${NAMES.map((name) => `${name} ${describeValue(chosen[scope][name])}`).join(', ')}.`,
  ];
  return {
    lines: [
      ...scopes.map(describe),
      [
        "Automatic answers every picture of a board; on request, only those I am asked about. Hints show an engine's best line.",
      ],
      ...(isServer ? [['Threads and forum posts follow their channel.']] : []),
      ...(context.hinter ? [] : [['Stockfish is not installed where I run, so there are no hints yet.']]),
    ],
    buttons: scopes.flatMap((scope) => NAMES.map((name) => makeRow(scope, name))),
  };
}
