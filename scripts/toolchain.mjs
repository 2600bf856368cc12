// Finds a Rust that can build for WebAssembly, and installs one if need be.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

export const TARGET = 'wasm32-unknown-unknown';

/** Runs a command with its output on stderr, where `npm pack` does not take it for a file name. */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) {
    console.error(`${command} ${args.join(' ')} failed${error ? `: ${error.message}` : ''}`);
    process.exit(status ?? 1);
  }
}

export const npx = (...args) => run('npx', ['--no', '--', ...args], { shell: process.platform === 'win32' });

export const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));

export const isInstalled = (command) => spawnSync(command, ['--version']).status === 0;

function hasTarget(env) {
  const { status, stdout } = spawnSync('rustc', ['--print', 'target-libdir', '--target', TARGET], { env });
  return status === 0 && existsSync(stdout.toString().trim());
}

/** Installs conda-forge packages into the user's cache, once, and returns an environment that has them on its PATH. */
export function fromConda(name, packages) {
  const home = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'toolvet', name);
  if (!existsSync(join(home, 'bin')))
    run('micromamba', ['create', '-qy', '-p', home, '-c', 'conda-forge', ...packages]);
  return { ...process.env, PATH: join(home, 'bin') + delimiter + process.env.PATH };
}

/** The environment in which `cargo` can build for WebAssembly. */
export function rustEnvironment() {
  if (hasTarget(process.env)) return process.env;
  if (isInstalled('micromamba')) return fromConda('rust', ['rust=1.96', `rust-std-${TARGET}=1.96`]);
  if (!isInstalled('rustup')) {
    console.error('Building toolvet needs Rust. Install it from https://rustup.rs, and try again.');
    process.exit(1);
  }
  // This comes last, because it hangs without internet access.
  run('rustup', ['target', 'add', TARGET]);
  return process.env;
}
