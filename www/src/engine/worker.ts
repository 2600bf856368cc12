// Everything that runs wasm runs here, so that no input is large enough to hold up typing.
import { expose } from 'comlink';
import { explain } from 'toolvet';
import { analyze } from './analyze.js';
import { conversion } from './conversion.js';
import { fixAll, format, patch } from './edits.js';
import { timeline } from './timeline.js';
import { tryCall } from './try-call.js';

const operations = { analyze, conversion, explain, fixAll, format, patch, timeline, tryCall };

export type Operations = typeof operations;

expose(operations);
