// Real tools, calls and responses. The rows that need them are left out where there is no copy.
import { existsSync, readdirSync, readFileSync } from 'node:fs';

const CORPUS = '../shared/corpus';

const read = (path) => readFileSync(`${CORPUS}/${path}`, 'utf8');

/** The text of each file in a folder. */
export const readFolder = (name) =>
  existsSync(CORPUS) ? readdirSync(`${CORPUS}/${name}`).map((file) => read(`${name}/${file}`)) : [];

export const parseLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const readLines = (path) => (existsSync(CORPUS) ? parseLines(read(path)) : []);

/** The tools of each MCP server. */
export const servers = readFolder('tools').map((text) => JSON.parse(text).tools);
