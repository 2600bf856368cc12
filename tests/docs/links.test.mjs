import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { linksOf, pagesIn } from './pages.mjs';

const pages = pagesIn('.');

const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

const anchorsIn = (path) =>
  [...readFileSync(path, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchorOf(heading));

test('every link between pages leads somewhere', () => {
  const broken = pages.flatMap((page) =>
    linksOf(page)
      .filter(({ target, fragment }) => !existsSync(target) || (fragment && !anchorsIn(target).includes(fragment)))
      .map(({ link }) => `${page.path}: ${link}`),
  );
  assert.deepEqual(broken, []);
});

test('the README links to every page', () => {
  const [readme, ...others] = pages;
  const linked = new Set(linksOf(readme).map(({ target }) => target));
  const unlinked = others.map(({ path }) => path).filter((path) => !linked.has(path));
  assert.deepEqual(unlinked, []);
});
