// Everything that CI checks, after `setup.mjs`.
import { filesIn, fromConda, isInstalled, npx, run, rustEnvironment, TARGET } from './toolchain.mjs';

const rust = { env: rustEnvironment() };

if (!process.env.CHROMIUM && !isInstalled('chromium')) {
  if (process.getuid?.() !== 0 || !isInstalled('apt-get')) {
    console.error('The browser tests need Chromium. Put `chromium` on the PATH, or set CHROMIUM to a browser.');
    process.exit(1);
  }
  run('apt-get', ['update', '-qq']);
  run('apt-get', ['install', '-qqy', 'chromium']);
}

run(process.execPath, ['scripts/format.mjs', '--check']);
if (isInstalled('actionlint')) run('actionlint', []);
else if (isInstalled('micromamba')) run('actionlint', [], { env: fromConda('actionlint', ['actionlint']) });
else console.error('The workflow is not linted, because `actionlint` is not on the PATH.');
run('cargo', ['clippy', '--locked', '--all-targets', '--features=generate', '--', '-Dwarnings'], rust);
run('cargo', ['clippy', '--locked', `--target=${TARGET}`, '--features=wasm', '--', '-Dwarnings'], rust);
run('cargo', ['test', '--locked', '--quiet', '--features=generate'], rust);
run('cargo', ['run', '--locked', '--quiet', '--features=generate', '--bin=generate', '--', '--check'], rust);

// The build's own run skips declarations, and would take a type that an export misnames for `any`.
npx('tsc', '--ignoreConfig', '--strict', '--noEmit', '--module', 'nodenext', ...filesIn('pkg/wasm', '.d.ts'));
npx('tsc', '--project', 'www');
run(process.execPath, ['--test', '--test-reporter=spec', ...filesIn('tests', '.test.mjs')], rust);
