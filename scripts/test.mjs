// Everything that CI checks, after `setup.mjs`.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isInstalled, run, rustEnvironment, TARGET } from './toolchain.mjs';

const rust = { env: rustEnvironment() };
const npx = (...args) => run('npx', ['--no', '--', ...args], { shell: process.platform === 'win32' });

if (!process.env.CHROMIUM && !isInstalled('chromium')) {
  if (process.getuid?.() !== 0 || !isInstalled('apt-get')) {
    console.error('The browser tests need Chromium. Put `chromium` on the PATH, or set CHROMIUM to a browser.');
    process.exit(1);
  }
  run('apt-get', ['update', '-qq']);
  run('apt-get', ['install', '-qqy', 'chromium']);
}

run('cargo', ['fmt', '--check'], rust);
run('cargo', ['clippy', '--locked', '--all-targets', '--features=generate', '--', '-Dwarnings'], rust);
for (const features of ['wasm', 'wasm,calls']) {
  run('cargo', ['clippy', '--locked', `--target=${TARGET}`, `--features=${features}`, '--', '-Dwarnings'], rust);
}
run('cargo', ['test', '--locked', '--quiet', '--features=generate'], rust);
run('cargo', ['run', '--locked', '--quiet', '--features=generate', '--bin=generate', '--', '--check'], rust);

npx('biome', 'ci', '--error-on-warnings');
npx('tsc', '--project', 'www');
npx('vite', 'build', 'www');
const tests = readdirSync('tests', { recursive: true }).filter((name) => name.endsWith('.test.mjs'));
run(process.execPath, ['--test', '--test-reporter=spec', ...tests.map((name) => join('tests', name))], rust);
