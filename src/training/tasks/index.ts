import type { NetworkName } from '../../vision/networks.ts';
import { coordinatesTask } from './coordinates.ts';
import { squaresTask } from './squares.ts';
import type { Task } from './task.ts';
import { wordsTask } from './words.ts';

export const TASKS: Record<NetworkName, Task> = {
  squares: squaresTask,
  coordinates: coordinatesTask,
  words: wordsTask,
};
