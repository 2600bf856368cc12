// Installs the dependencies unless they are those of the lock file, and builds the package.
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { run } from './toolchain.mjs';

const [lock, installed] = ['package-lock.json', 'node_modules/.installed-lock.json'];
if (!existsSync(installed) || !readFileSync(installed).equals(readFileSync(lock))) {
  run('npm', ['ci', '--ignore-scripts'], { shell: process.platform === 'win32' });
  copyFileSync(lock, installed);
}
run(process.execPath, ['scripts/build.mjs']);
