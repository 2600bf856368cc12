import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

const skip = !existsSync('.git') && 'this is not a git checkout';

test('a Rust program depends on the last commit by git URL, and checks a request', { skip }, (t) => {
  const project = mkdtempSync(join(tmpdir(), 'toolvet-crate-'));
  t.after(() => rmSync(project, { recursive: true }));
  const manifest = `[package]
name = "uses-toolvet"
edition = "2024"

[[bin]]
name = "uses-toolvet"
path = "main.rs"

[dependencies]
toolvet = { git = "${pathToFileURL('.')}" }

[profile.dev]
debug = false
`;
  writeFileSync(join(project, 'Cargo.toml'), manifest);
  copyFileSync('tests/packaging/program.rs', join(project, 'main.rs'));
  // The versions that the build has already downloaded.
  copyFileSync('Cargo.lock', join(project, 'Cargo.lock'));
  const target = resolve(process.env.CARGO_TARGET_DIR ?? 'target', 'packaging');
  const output = execFileSync('cargo', ['run', '--quiet', `--target-dir=${target}`], {
    cwd: project,
    encoding: 'utf8',
  });
  assert.equal(output, 'invalid-name /tools/0/function/name\n');
});
