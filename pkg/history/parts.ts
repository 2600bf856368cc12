import { Part } from '../core/engine.js';
import translateFiles from '../wasm/translate.files.js';
import trimFiles from '../wasm/trim.files.js';

export const translator = /* @__PURE__ */ new Part(translateFiles);
export const trimmer = /* @__PURE__ */ new Part(trimFiles);
