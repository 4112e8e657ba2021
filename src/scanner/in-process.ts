import { loadEngine } from '../inference/engine.ts';
import type { EngineOptions } from '../inference/types.ts';
import type { Runner } from './queued-scanner.ts';
import { type ScanPictureOptions, scanPicture } from './scan-picture.ts';

export async function createInProcessRunner(options: EngineOptions & ScanPictureOptions): Promise<Runner> {
  const engine = await loadEngine(options);
  return {
    run: (bytes, hints) => scanPicture(bytes, hints, engine.networks, options),
    info: async () => ({ engine: engine.name, device: engine.device }),
    close: engine.close,
  };
}
