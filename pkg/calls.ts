import { engine } from './calls/engine.js';
import { checkWith } from './core/check.js';
import type { CheckOptions, OrOwnProvider } from './core/types.js';
import type { Report } from './generated/types.js';

export { setCacheLimit } from './calls/cache.js';
export { type Cancellation, type CancelOptions, cancelCall } from './calls/cancel.js';
export { type FormatShapes, type Output, type OutputReading, output } from './calls/output.js';
export type { PartialCall } from './calls/partial.js';
export type { Reading, ReadOptions, RepairedReading } from './calls/read.js';
export type { Reply } from './calls/reply.js';
export type { AnsweringTurns, Outcome, ResultShapes } from './calls/result.js';
export type { CallIn, CallStream } from './calls/stream.js';
export { type Toolset, toolset } from './calls/toolset.js';
export type { ModelTurns, Turn } from './calls/turns.js';
export type { SuccessOf } from './calls/typed.js';
export {
  callWebhook,
  type WebhookOptions,
  type WebhookReply,
  type WebhookTool,
  webhookRequest,
} from './calls/webhook.js';
export { init } from './core/init.js';
export type {
  ArgumentError,
  Call,
  Failure,
  OutputFailure,
  OutputReason,
  Reason,
  Repair,
  RepairKind,
  Stop,
  Success,
  Usage,
  WebhookRequest,
} from './generated/types.js';

/** The `check` of the main entry point, with a validator for what that one lists as `needsValidator`. */
export const check = (input: unknown, options?: OrOwnProvider<CheckOptions>): Report =>
  checkWith(engine, 'checkValidating', input, options);
