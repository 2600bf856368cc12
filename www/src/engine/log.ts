// For a text that holds several requests, or other things around one.
import { indented } from 'toolvet/source';
import { borrowing, type Document } from '../settings.js';
import { Passage } from './passage.js';

/** The request that is checked, with its recorded refusal and where it went, and with nothing else of the text. */
export async function requestAlone({ text, settings, request = 0 }: Document): Promise<Document> {
  const passage = await Passage.of({ text, index: request });
  const { source, fault, answer, target } = passage.entry;
  if (fault) return { text: source.text, settings };
  const json = answer ? `{"error":${JSON.stringify(answer)},"request":${passage.bareJson}}` : passage.bareJson;
  return { text: `${indented(json)}\n`, settings: borrowing(target, settings) };
}
