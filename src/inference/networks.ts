import { NETWORK_NAMES, type Network, type NetworkName, type Networks } from '../vision/networks.ts';
import type { Engine } from './types.ts';

export interface LoadedNetwork {
  run: Network;
  release(): Promise<void>;
}

/** Loads `squares` now, which proves that the device works, and the others on first use, which many scans never reach. */
export async function loadNetworks(
  load: (name: NetworkName) => Promise<LoadedNetwork>,
): Promise<Pick<Engine, 'networks' | 'close'>> {
  const loaded = new Map<NetworkName, Promise<LoadedNetwork>>();
  function get(name: NetworkName): Promise<LoadedNetwork> {
    if (!loaded.has(name)) loaded.set(name, load(name));
    return loaded.get(name)!;
  }
  await get('squares');

  const entries = NETWORK_NAMES.map((name): [NetworkName, Network] => [
    name,
    async (inputs, count) => (await get(name)).run(inputs, count),
  ]);
  return {
    networks: Object.fromEntries(entries) as Networks,
    async close(): Promise<void> {
      await Promise.allSettled([...loaded.values()].map(async (network) => (await network).release()));
    },
  };
}
