import type { NetworkName } from '../../vision/networks.ts';
import { coordinatesTask } from './coordinates.ts';
import { squaresTask } from './squares.ts';
import type { Task } from './task.ts';
import { wordsTask } from './words.ts';

export const TASKS: Record<NetworkName, Task> = {
  squares: squaresTask,
  // Trained briefly, it knows the art less by heart and makes other mistakes on designs that are new.
  referee: { ...squaresTask, steps: 6144 },
  coordinates: coordinatesTask,
  words: wordsTask,
};
