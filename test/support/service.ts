import { onTestFinished } from 'vitest';
import { parseConfig } from '../../src/config.ts';
import { createLogger } from '../../src/log.ts';
import { startService } from '../../src/service/service.ts';

/** The real service in this process, scanning without workers. */
export async function startTestService(environment: Record<string, string> = {}) {
  const config = parseConfig({ PORT: '0', ...environment });
  config.scanner.workers = 0;
  const logged: string[] = [];
  return {
    ...(await startService(
      config,
      createLogger([], (line) => logged.push(line)),
    )),
    logged,
  };
}

export async function serviceForThisTest(environment?: Record<string, string>) {
  const service = await startTestService(environment);
  onTestFinished(() => service.stop());
  return service;
}
