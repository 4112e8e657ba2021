// Builds tfjs-node-gpu's binding against conda-forge's CPU libtensorflow, for machines that cannot reach the download
// in its install script. Needs Linux, micromamba, g++ and Node's headers.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LOCAL_BINDING, LOCAL_LIBRARY, LOCAL_TENSORFLOW } from '../local-tensorflow.ts';

function run(command: string, ...args: string[]): void {
  execFileSync(command, args, { cwd: LOCAL_TENSORFLOW, stdio: 'inherit' });
}

if (!existsSync(LOCAL_BINDING)) {
  mkdirSync(LOCAL_TENSORFLOW, { recursive: true });
  writeFileSync(join(LOCAL_TENSORFLOW, 'package.json'), '{ "private": true }\n');
  run('npm', 'install', '--ignore-scripts', '@tensorflow/tfjs-node-gpu@4.22.0');
  run('micromamba', 'create', '-q', '-y', '-p', LOCAL_LIBRARY, '-c', 'conda-forge', 'libtensorflow=2.19.1=cpu*');
  mkdirSync(dirname(LOCAL_BINDING), { recursive: true });
  const sources = ['tfjs_backend.cc', 'tfjs_binding.cc'].map((file) => join(LOCAL_BINDING, '../../../binding', file));
  const libraries = join(LOCAL_LIBRARY, 'lib');
  run(
    'g++',
    ...'-std=c++17 -DNAPI_VERSION=8 -O2 -shared -fPIC -w'.split(' '),
    `-I${join(process.execPath, '../../include/node')}`,
    `-I${join(LOCAL_LIBRARY, 'include')}`,
    ...sources,
    `-L${libraries}`,
    `-Wl,-rpath,${libraries}`,
    '-ltensorflow',
    '-ltensorflow_framework',
    `-o${LOCAL_BINDING}`,
  );
}
console.log('The TensorFlow binding is ready. `npm run train` and `npm run tensorflow -- COMMAND` use it.');
