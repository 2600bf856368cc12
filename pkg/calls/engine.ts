import wasm from 'calls.wasm';
import { load } from '#loader';
import { Engine } from '../core/engine.js';

/** The module that has a validator. */
export const engine: Engine = /* @__PURE__ */ new Engine(() => load(wasm));
