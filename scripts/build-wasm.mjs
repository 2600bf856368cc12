// Builds the crate into dist/wasm: the checker's module, and the files of each part. The glue and its declarations
// go into pkg/wasm. src/bindings/part.rs says what a part is.
import { execFile } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { run, rustEnvironment, TARGET } from './toolchain.mjs';

const WASM_FEATURES = ['simd', 'bulk-memory', 'sign-ext', 'nontrapping-float-to-int', 'reference-types', 'multivalue'];

const isStale = (output, inputs) =>
  !existsSync(output) || inputs.some((input) => statSync(output).mtimeMs < statSync(input).mtimeMs);

function buildBindgen(folder, env) {
  run('cargo', ['build', '--locked', '--package=toolvet-bindgen', '--profile=bindgen', `--target-dir=${folder}`], {
    env,
  });
  return join(folder, 'bindgen', process.platform === 'win32' ? 'toolvet-bindgen.exe' : 'toolvet-bindgen');
}

function compile(profile, folder, env) {
  // Panic locations would otherwise put the builder's home directory into the module.
  const remap = `--remap-path-prefix=${env.CARGO_HOME ?? join(homedir(), '.cargo')}=cargo`;
  const what = ['--lib', '--crate-type=cdylib', `--profile=${profile}`, '--features=wasm', `--target=${TARGET}`];
  const config = ['--config', `target.${TARGET}.rustflags=[${JSON.stringify(remap)}]`];
  // The splitter follows the relocations to the functions and the data that only some parts use.
  const linking = ['--', '-Clink-arg=--emit-relocs'];
  run('cargo', ['rustc', '--locked', ...what, `--target-dir=${folder}`, ...config, ...linking], { env });
  return join(folder, TARGET, profile, 'toolvet.wasm');
}

async function optimize(input, output) {
  const wasmOpt = createRequire(import.meta.url).resolve('binaryen/bin/wasm-opt');
  // wasm-bindgen sorts functions by size. By name, those that are alike stand together, and compress better.
  const passes = ['-O3', '--reorder-functions-by-name', '--strip-debug', '--strip-producers'];
  const features = WASM_FEATURES.map((feature) => `--enable-${feature}`);
  // Its messages are shown only if it fails, as it warns of the splitter's names for labels.
  await promisify(execFile)(process.execPath, [wasmOpt, ...passes, ...features, input, '-o', output]);
}

/**
 * For each of the splitter's files, the parts that need it. A file is named after them, as in `calls-translate`, so
 * that its name says who downloads it.
 */
function readFiles(folder) {
  const files = new Map();
  for (const [part, stems] of Object.entries(JSON.parse(readFileSync(join(folder, 'parts.json'), 'utf8')))) {
    for (const stem of stems) files.set(stem, [...(files.get(stem) ?? []), part]);
  }
  return [...files].map(([stem, parts]) => ({ stem, parts, name: `${parts.join('-')}.wasm` }));
}

/** The glue, with the seeds of the validator's hash maps taken from `pkg/core/seed.ts`, which says why. */
const withOwnSeeds = (glue) =>
  `import { fillSeed } from '../core/seed.js';\n${glue.replaceAll('globalThis.crypto.getRandomValues', 'fillSeed')}`;

function writeGlue(folder, files) {
  const write = (name, lines) => writeFileSync(join('pkg/wasm', name), `${lines.join('\n')}\n`);
  copyFileSync(join(folder, 'checker.d.ts'), 'pkg/wasm/checker.d.ts');
  write('checker.glue.js', [withOwnSeeds(readFileSync(join(folder, 'checker.js'), 'utf8'))]);
  // This leaves the default export, which fetches a module, out of the bundles.
  write('checker.js', ["export * from './checker.glue.js';"]);

  const parts = [...new Set(files.flatMap((file) => file.parts))];
  write(
    'link.js',
    parts.map((part) => `export { confirmLinked as __wasm_split_load_${part} } from '../core/link.js';`),
  );
  for (const part of parts) {
    const own = files.filter((file) => file.parts.includes(part));
    const imports = own.map(({ stem, name }) => `import ${stem} from '${name}';`);
    write(`${part}.files.js`, [...imports, `export default [${own.map(({ stem }) => stem).join(', ')}];`]);
    write(`${part}.files.d.ts`, ['declare const files: readonly unknown[];', 'export default files;']);
  }
}

export async function buildWasm({ isQuick }) {
  const profile = isQuick ? 'wasm-quick' : 'wasm';
  const env = rustEnvironment();
  const root = resolve(env.CARGO_TARGET_DIR ?? 'target', 'modules');
  const bindgen = buildBindgen(join(root, 'bindgen'), env);
  const compiled = compile(profile, root, env);

  const folder = join(root, `${profile}-split`);
  const finished = join(folder, 'finished');
  // The checker is written last, so that a build that was stopped is not taken for a whole one.
  if (isStale(join(finished, 'checker.wasm'), [compiled, bindgen])) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(finished, { recursive: true });
    run(bindgen, [compiled, folder]);
    const finish = isQuick ? copyFileSync : optimize;
    for (const { stem, name } of [...readFiles(folder), { stem: 'checker_bg', name: 'checker.wasm' }]) {
      await finish(join(folder, `${stem}.wasm`), join(finished, name));
    }
  }
  for (const output of ['dist/wasm', 'pkg/wasm']) rmSync(output, { recursive: true, force: true });
  cpSync(finished, 'dist/wasm', { recursive: true });
  mkdirSync('pkg/wasm');
  writeGlue(folder, readFiles(folder));
}
