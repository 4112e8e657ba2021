import { setFlagsFromString } from 'node:v8';

/**
 * For a process that does nothing but scan. Pixel buffers start a major collection every few pictures, and on one core
 * marking alongside the scan costs several times what one short pause does.
 */
export function collectGarbageInPauses(): void {
  setFlagsFromString('--no-incremental-marking');
}
