// Writes the licence notices of the code that the build puts inside the package's own files.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { rustEnvironment, TARGET } from './toolchain.mjs';

const HEADER = `toolvet's JavaScript and WebAssembly files contain code from the packages below, and from the Rust standard
library (MIT OR Apache-2.0, copyright The Rust Project Contributors).`;

/** The crates that are linked into the modules. Macros and build scripts only run during the build. */
function crates() {
  const flags = ['--locked', '--format-version=1', '--features=wasm', `--filter-platform=${TARGET}`];
  const output = execFileSync('cargo', ['metadata', ...flags], { env: rustEnvironment(), maxBuffer: 64 << 20 });
  const { packages, resolve, workspace_members } = JSON.parse(output);
  const byId = new Map(packages.map((crate) => [crate.id, crate]));
  const isMacro = (id) => byId.get(id).targets.some(({ kind }) => kind.includes('proc-macro'));
  const linked = new Set([resolve.root]);
  for (const id of linked) {
    for (const { pkg, dep_kinds } of resolve.nodes.find((node) => node.id === id).deps)
      if (dep_kinds.some(({ kind }) => kind === null) && !isMacro(pkg)) linked.add(pkg);
  }
  const others = [...linked].filter((id) => !workspace_members.includes(id));
  return others.map((id) => ({ ...byId.get(id), folder: dirname(byId.get(id).manifest_path) }));
}

function npmPackages(paths) {
  const folders = new Set(paths.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  return Array.from(folders, (folder) => ({ ...JSON.parse(readFileSync(join(folder, 'package.json'))), folder }));
}

function textsOf({ folder, authors = [], repository }) {
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|copyright|notice)/i.test(entry.name))
    .map(({ name }) => readFileSync(join(folder, name), 'utf8').trim());
  const by = authors.length > 0 ? ` It is by ${authors.join(', ')}.` : '';
  return texts.length > 0 ? texts : [`This package ships no licence file.${by} See ${repository?.url ?? repository}`];
}

/** @param paths The source files of all bundles, from the repository's root and with forward slashes. */
export function writeNotices(paths) {
  // Many packages share a text, which is then given once.
  const users = new Map();
  for (const one of [...npmPackages(paths), ...crates()].sort((a, b) => a.name.localeCompare(b.name, 'en')))
    for (const text of textsOf(one))
      users.set(text, [...(users.get(text) ?? []), `${one.name} ${one.version} (${one.license})`]);
  const sections = Array.from(users, ([text, names]) => `${names.join('\n')}\n\n${text}`);
  const notices = `${[HEADER, ...sections].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
  // The editor's folder may be copied to a host by itself.
  for (const folder of ['dist', 'dist/editor']) writeFileSync(join(folder, 'THIRD_PARTY_LICENSES.txt'), notices);
}
