import { type DecodeOptions, decodePicture } from '../image/decode.ts';
import type { Networks } from '../vision/networks.ts';
import { readBoards } from '../vision/read-boards.ts';
import { describeBoards } from './describe-boards.ts';
import type { ScanHints, ScanResult } from './types.ts';

export interface ScanPictureOptions extends DecodeOptions {
  /** Called as each stage ends. */
  onStage?: (stage: string) => void;
}

/** One scan, from a file's bytes to its result, on this thread. Every kind of scanner ends up here. */
export async function scanPicture(
  bytes: Uint8Array,
  hints: ScanHints,
  networks: Networks,
  { onStage, reserveMemory, ...limits }: ScanPictureOptions = {},
): Promise<ScanResult> {
  let start = performance.now();
  const { raster, width, height, notes } = await decodePicture(bytes, {
    ...limits,
    async reserveMemory(amount) {
      // Waiting for memory is queueing, which `ms` leaves out.
      const asked = performance.now();
      await reserveMemory?.(amount);
      start += performance.now() - asked;
    },
  });
  onStage?.('decode');
  const sighting = await readBoards(raster, networks, onStage);
  const { boards, omitted } = describeBoards(sighting, hints, width / raster.width);
  onStage?.('describe');
  return { ms: Math.round((performance.now() - start) * 10) / 10, width, height, boards, omitted, notes };
}
