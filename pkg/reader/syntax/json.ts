// JSON, with comments, trailing commas, or the quotes that a word processor put in.
import { printParseErrorCode, visit } from 'jsonc-parser';
import { JsonSource } from '../../source/json.js';
import { cutOff } from '../faults.js';
import { parsedJson } from '../parsed-json.js';
import { Unreadable, type View } from '../types.js';

type ErrorName = ReturnType<typeof printParseErrorCode>;

/** Faults inside a string. JavaScript would read some of them, as something that was not meant. */
const STRING_FAULTS: Partial<Record<ErrorName, [cause: string, help: string]>> = {
  InvalidEscapeCharacter: ['this string has a backslash that starts no escape', 'write a backslash as `\\\\`'],
  InvalidUnicode: ['this string has a `\\u` without four hexadecimal digits', 'write a backslash as `\\\\`'],
  InvalidCharacter: ['this string has a control character, such as a tab', 'write a tab as `\\t`'],
  UnexpectedEndOfString: ['this string is not closed on its line', 'close it, or write its line breaks as `\\n`'],
};

const CAUSES: Partial<Record<ErrorName, string>> = {
  InvalidNumberFormat: 'this is not a number',
  UnexpectedEndOfNumber: 'this number is not finished',
  PropertyNameExpected: 'a key in double quotes belongs here',
  ValueExpected: 'a value belongs here',
  ColonExpected: 'a colon is missing before this',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a `}` is missing before this',
  CloseBracketExpected: 'a `]` is missing before this',
  EndOfFileExpected: 'the value has already ended before this',
};

/** A text that is JSON but for a fault in a string, so that no other syntax is to be tried. */
export class BrokenString extends Unreadable {}

export function readJson(text: string): JsonSource {
  if (parsedJson(text) !== undefined) return new JsonSource(text);
  const source = new JsonSource(text, { comments: true });
  if (parsedJson(source.json) !== undefined) return source;
  const onError = (code: number, start: number, length: number) => {
    const name = printParseErrorCode(code);
    const span = { start, end: start + length };
    const isAtEnd = (name === 'UnexpectedEndOfString' ? span.end : start) >= text.trimEnd().length;
    if (isAtEnd) throw cutOff(text);
    const [cause, help] = STRING_FAULTS[name] ?? [CAUSES[name] ?? 'this is not a value'];
    const fault = { message: `this is not valid JSON: ${cause}`, help, span };
    throw help ? new BrokenString(fault) : new Unreadable(fault);
  };
  visit(text.replace(/^\uFEFF/, ' '), { onError }, { allowTrailingComma: true });
  return source;
}

/** The text with straight quotes where curly ones open or close a string, and so with the same offsets. */
export const straightened = (text: string): string =>
  text
    .replace(/([[{,:]\s*)([“”„‘’])/g, (_, before: string, quote: string) => before + straight(quote))
    .replace(/[“”‘’](?=\s*[\]},:])/g, straight);

const straight = (quote: string) => ('‘’'.includes(quote) ? "'" : '"');

/** A view of the straightened text, as one of the text that was given. */
export const withText = (view: View, text: string): View => ({
  text,
  json: view.json,
  locate: (pointer) => view.locate(pointer),
});
