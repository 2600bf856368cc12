// The parts of the main entry point.
import convertFiles from '../wasm/convert.files.js';
import explainFiles from '../wasm/explain.files.js';
import { Part } from './engine.js';

export const converter = /* @__PURE__ */ new Part(convertFiles);
export const explainer = /* @__PURE__ */ new Part(explainFiles);
