// Installs the dependencies if the lock file has changed since they were, and builds the package.
import { existsSync, statSync } from 'node:fs';
import { run } from './toolchain.mjs';

const installed = 'node_modules/.package-lock.json';
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync('package-lock.json').mtimeMs) {
  run('npm', ['ci', '--ignore-scripts'], { shell: process.platform === 'win32' });
}
run(process.execPath, ['scripts/build.mjs']);
