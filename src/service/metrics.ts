import { Counter, Gauge, Histogram, Registry, collectDefaultMetrics } from 'prom-client';
import type { PlatformStatuses } from '../http/health-route.ts';

export interface Metrics {
  registry: Registry;
  countRequest(route: string | undefined, status: number): void;
  /** Call as a scan is queued; call the result with how it ended. */
  startScan(): (outcome: string) => void;
}

export function createMetrics(platforms: () => PlatformStatuses): Metrics {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 5 });

  const requests = new Counter({
    name: 'fenlens_http_requests_total',
    help: 'HTTP requests answered.',
    labelNames: ['route', 'status'],
    registers,
  });
  const scans = new Counter({
    name: 'fenlens_scans_total',
    help: 'Scans from HTTP and the bots, by outcome: board, no-board or an error code.',
    labelNames: ['outcome'],
    registers,
  });
  const durations = new Histogram({
    name: 'fenlens_scan_duration_seconds',
    help: 'Time from asking for a scan to its outcome, queueing included.',
    buckets: [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30],
    registers,
  });
  const inHand = new Gauge({ name: 'fenlens_scans_in_hand', help: 'Scans waiting or running.', registers });
  registry.registerMetric(
    new Gauge({
      name: 'fenlens_platform_up',
      help: 'Whether each configured bot is connected.',
      labelNames: ['platform'],
      registers: [],
      collect(): void {
        for (const [platform, { ok }] of Object.entries(platforms())) this.set({ platform }, Number(ok));
      },
    }),
  );

  return {
    registry,
    countRequest: (route = 'other', status) => requests.inc({ route, status }),
    startScan() {
      inHand.inc();
      const stopTimer = durations.startTimer();
      return (outcome) => {
        inHand.dec();
        stopTimer();
        scans.inc({ outcome });
      };
    },
  };
}
