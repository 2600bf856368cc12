// Reads the manual's pages, and the code blocks and links in them.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const FENCE = /^```(\w*)\n(.*?)^```(?:\n\n```text\n(.*?)^```)?/gms;

/** The pages of the manual under `root`, which is a clone or the installed package. */
export function pagesIn(root) {
  const docs = readdirSync(join(root, 'docs'), { recursive: true }).map((name) => `docs/${name}`);
  return ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', ...docs]
    .filter((path) => path.endsWith('.md'))
    .map((path) => ({ path, text: readFileSync(join(root, path), 'utf8') }));
}

/** A page's code blocks. `file` is the name in a comment on the first line, and `output` is a text block right below. */
export const blocksOf = ({ text }) =>
  [...text.matchAll(FENCE)].map(({ 1: language, 2: code, 3: output, index }) => ({
    language,
    code,
    output,
    file: /^(?:\/\/|#) ([\w./-]+\.\w+)\n/.exec(code)?.[1],
    line: text.slice(0, index).split('\n').length,
  }));

/** A page's links to files, each with its path from the root. */
export const linksOf = ({ path, text }) =>
  [...text.replace(FENCE, '').matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)].map(([link, file, fragment]) => ({
    link,
    target: file ? join(dirname(path), file) : path,
    fragment,
  }));
