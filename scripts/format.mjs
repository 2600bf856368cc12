// Formats all code, or with `--check` fails if that would change any.
import { filesIn, npx, run, rustEnvironment } from './toolchain.mjs';

const onlyChecks = process.argv.includes('--check');

// `cargo fmt` would miss the rules, whose modules are declared by macros.
const sources = [
  'build.rs',
  ...['src', 'tests', 'bench', 'scripts', 'validator'].flatMap((folder) => filesIn(folder, '.rs')),
];
run('rustfmt', onlyChecks ? ['--check', ...sources] : sources, { env: rustEnvironment() });
npx('biome', ...(onlyChecks ? ['ci', '--error-on-warnings'] : ['check', '--write']));
