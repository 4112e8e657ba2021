import type { NetworkName } from '../../vision/networks.ts';
import { squaresTask } from './squares.ts';
import type { Task } from './task.ts';

export const TASKS: Record<NetworkName, Task> = { squares: squaresTask, coordinates: squaresTask, words: squaresTask };
