import { Command, Option } from 'commander';
import { NETWORK_NAMES, type NetworkName } from '../../vision/networks.ts';
import type { TrainingSettings } from '../learn/train-network.ts';
import { TASKS } from '../tasks/index.ts';

const options = new Command('npm run train --')
  .description('Trains the networks on generated boards and exports them for both engines.')
  .requiredOption('--art <folder>', 'piece sets, boards, backgrounds and positions')
  .option('--real <folder>', 'real labelled squares to mix in')
  .addOption(new Option('--network <names...>', 'which to train').choices(NETWORK_NAMES).default(NETWORK_NAMES))
  .option('--steps <count>', 'batches of 256 (default: what the shipped network had)', Number)
  .option('--empty-share <share>', 'the share of empty squares', Number, 0.3)
  .option('--seed <number>', 'from 1 to 200', Number, 1)
  .option('--run <folder>', 'where checkpoints go', 'runs')
  .option('--out <folder>', 'where the best weights are exported', 'runs/model')
  .option('--resume', 'go on from the latest checkpoint', false)
  .parse()
  .opts<Omit<TrainingSettings, 'network' | 'steps'> & { network: NetworkName[]; steps?: number }>();

// Loaded late, so that --help works without TensorFlow.
const { trainNetwork } = await import('../learn/train-network.ts');
for (const network of options.network) {
  await trainNetwork({ ...options, network, steps: options.steps ?? TASKS[network].steps });
}
