import { engine as checker, Part } from '../core/engine.js';
import files from '../wasm/calls.files.js';
import type { Source } from './source.js';

/** It counts here, as every entry point shares this file, and with it the module's cache. */
let lastId = 0;

export const newSource = (tools: string, target: string): Source => ({ id: ++lastId, tools, target });

const MIB = 2 ** 20;

/** The memory that compiled toolsets may keep. */
export const cache = { bytes: 32 * MIB };

/** The part that has the validator. */
export const engine = /* @__PURE__ */ new Part(files, () => {
  checker.call('setCacheLimit', cache.bytes);
  // Memory grows in steps and has gaps, so a full cache takes up more than its bytes.
  checker.largestMemory = 1.5 * cache.bytes + 48 * MIB;
});
