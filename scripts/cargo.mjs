// Runs cargo from the toolchain that the build uses.
import { run, rustEnvironment } from './toolchain.mjs';

run('cargo', process.argv.slice(2), { env: rustEnvironment(), stdio: 'inherit' });
