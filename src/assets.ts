import { fileURLToPath } from 'node:url';

// This file is one level below the package's root, both in src/ and in dist/.
const packagePath = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const PACKAGE_JSON: string = packagePath('package.json');
export const MODEL_DIR: string = packagePath('model');
export const BUILD_DIR: string = packagePath('dist');
export const SPRITE_DIR: string = packagePath('dist/sprites');
export const PAGE_DIR: string = packagePath('dist/public');
