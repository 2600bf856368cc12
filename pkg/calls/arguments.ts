import { parseExactly, printsTheSame } from '../core/integers.js';
import { isObject } from '../core/plain/members.js';

/** Ids have 64 bits at most. */
const LARGEST_ID = 2 ** 64;

function numbersIn(call: object): Set<number> {
  const numbers = new Set<number>();
  JSON.stringify(call, (_, member) => {
    if (typeof member === 'number') numbers.add(member);
    return typeof member === 'bigint' ? null : member;
  });
  return numbers;
}

/**
 * Parses what was read from `call`, for a handler. That may compute with an id as well as print it, so it gets a
 * `bigint` unless a number holds the id exactly. A number that the caller had already parsed stays that number.
 */
export function parseArguments(json: string, call: object): unknown {
  let parsed: Set<number> | undefined;
  return parseExactly(json, (number, integer) => {
    if (!printsTheSame(number, integer)) return false;
    if (BigInt(number) === integer || Math.abs(number) > LARGEST_ID) return true;
    parsed ??= numbersIn(call);
    return parsed.has(number);
  });
}

/** The path to each `bigint` in a value. */
export function bigintPaths(value: unknown, path: string[] = []): string[][] {
  if (typeof value === 'bigint') return [path];
  return isObject(value) ? Object.entries(value).flatMap(([key, member]) => bigintPaths(member, [...path, key])) : [];
}
