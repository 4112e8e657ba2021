import { findUnknownVariables, parseConfig } from '../config.ts';
import { readEnvironment } from '../env-file.ts';
import { createLogger } from '../log.ts';
import { startService } from '../service/service.ts';

const STOP_DEADLINE_MS = 60_000;
/** One Ctrl+C under `npm start` arrives twice: from the terminal, and passed on by npm. */
const SAME_SIGNAL_MS = 1000;

/** Runs the service until a signal stops it, and ends the process. */
export async function serve(): Promise<never> {
  const environment = await readEnvironment();
  const config = parseConfig(environment);
  const log = createLogger([config.discord?.token, config.telegram?.token, config.http.apiKey]);
  for (const name of findUnknownVariables(environment))
    log.warn(`${name} is not a setting of fenlens, and is ignored.`);

  const fail = (message: string, error?: unknown): never => {
    log.error(message, error);
    process.exit(1);
  };
  // Node's own report would print every field of the error, and with them tokens and signed links.
  process.on('unhandledRejection', (error) => log.error('Unhandled failure', error));
  process.on('uncaughtException', (error) => fail('Fatal error', error));

  const stopAsked = new Promise<void>((resolve) => {
    let firstAt: number | undefined;
    const onSignal = (): void => {
      firstAt ??= performance.now();
      if (performance.now() - firstAt > SAME_SIGNAL_MS) fail('Stopped at once, by a second signal');
      resolve();
    };
    process.on('SIGINT', onSignal).on('SIGTERM', onSignal);
  });

  const service = await startService(config, log).catch((error: unknown) => fail('Could not start', error));
  await stopAsked;
  log.info('Finishing the scans in hand');
  setTimeout(() => fail('Stopped with work unfinished'), STOP_DEADLINE_MS);
  await service.stop().catch((error: unknown) => fail('Could not stop cleanly', error));
  log.info('Stopped');
  process.exit(0);
}
