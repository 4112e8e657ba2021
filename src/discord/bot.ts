import type { Client, GatewayDispatchPayload, GatewayReadyDispatchData } from 'discord.js';
import { DiscordjsErrorCodes, Events, GatewayCloseCodes, GatewayDispatchEvents as Dispatch, Status } from 'discord.js';
import type { AdapterOptions } from '../chat/adapter.ts';
import { backOff, pause, withDeadline, unlessAborted } from '../tasks/waiting.ts';
import { DiscordApi } from './api.ts';
import { createClient } from './client.ts';
import { makeInviteLink, registerCommands } from './commands.ts';
import { makeDispatcher } from './dispatch.ts';
import { makeLink, nameBot } from './link.ts';
import { isServer } from './places.ts';

/** Why a client ended. discord.js recovers from everything else by itself. */
type Ending = 'stopped' | 'wrong-token' | 'intent-refused' | 'failed';

const MAX_RETRY_MS = 5 * 60_000;
const CLOSE_MS = 2000;

const WRONG_TOKEN =
  'DISCORD_TOKEN was refused. Reset it under Bot at https://discord.com/developers/applications and copy the new one.';
const INTENT_REFUSED =
  'Discord refused the Message Content intent, so pictures posted in servers are read only through /scan with an ' +
  'image, the message menu, or a mention on the same message. To have them all read, switch on "Message Content ' +
  'Intent" under Bot at https://discord.com/developers/applications, then restart fenlens.';

export async function runDiscord(options: AdapterOptions): Promise<void> {
  const { log, report, stopping, track } = options;
  const api = new DiscordApi(options);
  let readsContent = true;
  let isIntroduced = false;
  let failures = 0;
  const onReady = ({ application }: GatewayReadyDispatchData): void => {
    failures = 0;
    if (isIntroduced) return;
    isIntroduced = true;
    log.info(`Discord: invite the bot with ${makeInviteLink(application.id)}`);
    track(registerCommands(options, api, application.id));
  };

  while (!stopping.aborted) {
    const ending = await runClient(options, api, readsContent, onReady);
    if (ending === 'wrong-token') return report({ ok: false, detail: WRONG_TOKEN });
    if (ending === 'intent-refused' && readsContent) {
      log.warn(INTENT_REFUSED);
      readsContent = false;
    } else if (ending !== 'stopped') {
      report({ ok: false, detail: 'cannot connect; trying again' });
      await pause(backOff(++failures, MAX_RETRY_MS), stopping);
    }
  }
}

async function runClient(
  options: AdapterOptions,
  api: DiscordApi,
  readsContent: boolean,
  onReady: (ready: GatewayReadyDispatchData) => void,
): Promise<Ending> {
  const { log, stopping, abandoned, token, track } = options;
  const closed = new AbortController();
  const client = createClient(options, api, readsContent, closed.signal);
  reportConnection(options, client, readsContent, closed.signal);

  // Raw events, because the library's own messages are complete only with a cache of them.
  let dispatch: ((event: GatewayDispatchPayload) => Promise<void>) | undefined;
  client.on(Events.Raw, (event: GatewayDispatchPayload) => {
    if (event.t === Dispatch.Ready) {
      dispatch ??= makeDispatcher(makeLink(options, api, client, readsContent, event.d));
      onReady(event.d);
    } else if (dispatch && !stopping.aborted) track(dispatch(event));
  });
  client.on(Events.ClientReady, ({ user, guilds }) =>
    options.chat.onMemberships(nameBot(user.id), (space) => !isServer(space) || guilds.cache.has(space)),
  );
  client.on(Events.Error, (error) => log.warn('Discord: the client had a fault', error));

  const ending = await new Promise<Ending>((end) => {
    stopping.addEventListener('abort', () => end('stopped'), { signal: closed.signal });
    client.on(Events.ShardDisconnect, ({ code }) => {
      if (code === GatewayCloseCodes.AuthenticationFailed) end('wrong-token');
      else end(code === GatewayCloseCodes.DisallowedIntents ? 'intent-refused' : 'failed');
    });
    client.login(token).catch((error: NodeJS.ErrnoException) => {
      if (error.code === DiscordjsErrorCodes.TokenInvalid) return end('wrong-token');
      if (!closed.signal.aborted) log.warn('Discord: the login failed', error);
      end('failed');
    });
  });
  closed.abort();
  // A gateway that is gone never confirms the close.
  await withDeadline(CLOSE_MS, abandoned, (signal) => unlessAborted(signal, client.destroy())).catch(() => {});
  return ending;
}

function reportConnection(
  { report }: AdapterOptions,
  client: Client,
  readsContent: boolean,
  closed: AbortSignal,
): void {
  const update = (): void => {
    if (closed.aborted) return;
    const ok = client.ws.shards.every((shard) => shard.status === Status.Ready);
    const connected = `connected as ${client.user?.username}${readsContent ? '' : ', without Message Content'}`;
    report({ ok, detail: ok ? connected : 'connecting to the gateway' });
  };
  client.on(Events.ShardReady, update).on(Events.ShardResume, update).on(Events.ShardReconnecting, update);
}
