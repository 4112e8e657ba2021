import type { EngineOptions } from '../../inference/types.ts';
import type { ScanErrorCode } from '../errors.ts';
import type { ScanLimits } from '../settings.ts';
import type { ScanHints, ScanResult, ScannerInfo } from '../types.ts';

export interface WorkerOptions extends EngineOptions, Pick<ScanLimits, 'maxBytes' | 'maxPixels'> {
  /** The most that the machine can spare for one picture. */
  spareMemory: number;
}

export type ToWorker = { type: 'scan'; bytes: Uint8Array; hints: ScanHints } | { type: 'reserved' };

export type Outcome = { result: ScanResult } | { code: ScanErrorCode; message: string; detail?: string };

export type FromWorker =
  | { type: 'ready'; info: ScannerInfo }
  | { type: 'failed-to-start'; message: string }
  | { type: 'reserve'; amount: number }
  /** A bloated worker holds memory that it cannot give back, and should be replaced. */
  | { type: 'done'; outcome: Outcome; bloated: boolean };
