// Every check and repair runs here, so that no input is large enough to hold up typing.
import { expose } from 'comlink';
import { findSecrets } from 'toolvet';
import { analyze } from './analyze.js';
import { conversion } from './conversion.js';
import { fixAll, format, patch, toJson } from './edits.js';
import { placedExplanation } from './explanation.js';
import { failureKinds } from './failures.js';
import { cuts, tokens, translation } from './history.js';
import { requestAlone } from './log.js';
import { locate } from './passage.js';
import { timeline } from './timeline.js';
import { tryCall } from './try-call.js';

const operations = {
  analyze,
  conversion,
  cuts,
  failureKinds,
  findSecrets,
  fixAll,
  format,
  locate,
  patch,
  placedExplanation,
  requestAlone,
  timeline,
  toJson,
  tokens,
  translation,
  tryCall,
};

export type Operations = typeof operations;

expose(operations);
