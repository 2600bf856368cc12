// Finds the requests in a text of any form: for programs that take what people paste.
import { check, type Finding, hideSecrets } from 'toolvet';
import { faultFinding } from './reader/finding.js';
import { TextReader } from './reader/read.js';
import type { Fault, Reading } from './reader/types.js';

export { kindOfAnswer, kindOfFinding, troubleOf } from './reader/kinds.js';
export type { Answer, Entry, Fault, Reading, Syntax, View } from './reader/types.js';

const reader = /* @__PURE__ */ new TextReader((json, target) => check(json, target).kind !== 'unknown');

/**
 * Finds what there is to check in JSON, YAML, a JavaScript object, a Python dict, Markdown, a curl command, a log, a HAR
 * file or a trace. Nothing in the text is run, and text that is cut off is never completed.
 */
export const readText = (text: string): Promise<Reading> => reader.read(text);

/** An entry's fault as an `invalid-json` finding without secrets, to list beside those of `check`. */
export const findingOf = (fault: Fault): Finding => faultFinding(fault, hideSecrets);
