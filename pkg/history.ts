export { init } from './core/init.js';
export type {
  Budget,
  Keep,
  Loss,
  LossKind,
  TokenEstimate,
  Translated,
  TrimChange,
  TrimKind,
  Trimmed,
} from './generated/types.js';
export { type RequestShape, type TranslateOptions, translate } from './history/translate.js';
export {
  type Count,
  type EstimateOptions,
  estimateParts,
  estimateTokens,
  type TrimOptions,
  trim,
} from './history/trim.js';
