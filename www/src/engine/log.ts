// For a text that holds several requests, or other things around one.
import { check } from 'toolvet';
import type { Entry } from 'toolvet/reader';
import { indented } from 'toolvet/source';
import { borrowing, type Document, targetOf } from '../settings.js';
import { Passage } from './passage.js';

/** The next request that was refused, has an error or cannot be read. After the last, it goes on from the first. */
export async function nextFailing({ text, settings, request = 0 }: Document): Promise<number | undefined> {
  const { reading, index } = await Passage.of({ text, index: request });
  const fails = ({ answer, fault, source, target }: Entry) =>
    answer !== undefined || fault !== undefined || !check(source.json, targetOf(borrowing(target, settings))).ok;
  const all = [...reading.entries.entries()];
  return [...all.slice(index + 1), ...all.slice(0, index + 1)].find(([, entry]) => fails(entry))?.[0];
}

/** The request that is checked, with its recorded refusal and where it went, and with nothing else of the text. */
export async function requestAlone({ text, settings, request = 0 }: Document): Promise<Document> {
  const passage = await Passage.of({ text, index: request });
  const { source, fault, answer, target } = passage.entry;
  if (fault) return { text: source.text, settings };
  const json = answer ? `{"error":${JSON.stringify(answer)},"request":${passage.bareJson}}` : passage.bareJson;
  return { text: `${indented(json)}\n`, settings: borrowing(target, settings) };
}
