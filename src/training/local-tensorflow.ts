import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Outside node_modules, so that `npm ci` leaves it alone. */
export const LOCAL_TENSORFLOW: string = fileURLToPath(new URL('../../.tensorflow', import.meta.url));
export const LOCAL_LIBRARY: string = join(LOCAL_TENSORFLOW, 'library');
export const LOCAL_MODULES: string = join(LOCAL_TENSORFLOW, 'node_modules');
export const LOCAL_BINDING: string = join(LOCAL_MODULES, '@tensorflow/tfjs-node-gpu/lib/napi-v8/tfjs_binding.node');
