// Runs a command where it finds the binding that `npm run setup:tensorflow` built, if there is one.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LOCAL_BINDING, LOCAL_LIBRARY, LOCAL_MODULES } from '../local-tensorflow.ts';

const [command, ...args] = process.argv.slice(2);
const local: NodeJS.ProcessEnv = existsSync(LOCAL_BINDING)
  ? { NODE_PATH: LOCAL_MODULES, LD_PRELOAD: join(LOCAL_LIBRARY, 'lib/libstdc++.so.6') }
  : {};
const { status, error } = spawnSync(command === 'node' ? process.execPath : command, args, {
  stdio: 'inherit',
  env: { TF_ENABLE_ONEDNN_OPTS: '1', TF_CPP_MIN_LOG_LEVEL: '2', ...process.env, ...local },
});
if (error) throw error;
process.exitCode = status ?? 1;
