import type { Logger } from '../log.ts';
import { type ScanErrorCode, toScanError } from '../scanner/errors.ts';
import type { ScanOptions, ScanResult, Scanner } from '../scanner/types.ts';
import type { Metrics } from './metrics.ts';

/** The failures that an operator can act on. The rest are the file's fault. */
const FAULTS: readonly ScanErrorCode[] = ['scan-failed', 'timeout', 'unavailable'];

/** Counts every scan and logs the faults, whichever interface asked. */
export function observeScanner(scanner: Scanner, metrics: Metrics, log: Logger): Scanner {
  return {
    ...scanner,
    async scan(bytes: Uint8Array, options?: ScanOptions): Promise<ScanResult> {
      const finish = metrics.startScan();
      try {
        const result = await scanner.scan(bytes, options);
        finish(result.boards.length > 0 ? 'board' : 'no-board');
        return result;
      } catch (caught) {
        const error = toScanError(caught);
        finish(error.code);
        if (FAULTS.includes(error.code)) log.warn(`A scan ended in ${error.code}`, error.cause);
        throw error;
      }
    },
  };
}
