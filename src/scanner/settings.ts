import type { EngineOptions } from '../inference/types.ts';

export const MEGABYTE = 2 ** 20;

export interface ScanLimits {
  /** The largest file. */
  maxBytes: number;
  /** The largest picture, as width times height. */
  maxPixels: number;
  /** How many scans may wait. */
  queueLength: number;
  /** How many bytes the waiting scans may hold. */
  queueBytes: number;
  /** How long a worker may spend on one scan before it is replaced. */
  timeoutMs: number;
}

export const DEFAULT_LIMITS: ScanLimits = {
  maxBytes: 50 * MEGABYTE,
  maxPixels: 120e6,
  queueLength: 512,
  queueBytes: 160 * MEGABYTE,
  timeoutMs: 60_000,
};

export interface ScannerOptions extends EngineOptions, Partial<ScanLimits> {
  /** Worker processes: 0 (the default) scans in this process, `auto` fits the cores and memory. */
  workers?: number | 'auto';
  /** A fenlens service to scan on instead. */
  url?: string;
  /** That service's API key. */
  apiKey?: string;
}
