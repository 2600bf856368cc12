// Prints the rows of the table.
import { duration, race } from './timing.mjs';

export const isWanted = (name) => name.includes(process.argv[2] ?? '');

/** `goal` is how many times as fast as its peer toolvet is meant to be. */
export function print(name, mine, peerName, theirs, goal) {
  const verdict = goal === undefined ? '' : `${goal}× ${theirs / mine >= goal ? 'met' : '**missed**'}`;
  const cells = [name, duration(mine), peerName, duration(theirs), `${(theirs / mine).toFixed(2)}×`, verdict];
  console.log(`| ${cells.join(' | ')} |`);
}

export function row(name, ours, peerName, peer, goal) {
  if (!isWanted(name)) return;
  const [mine, theirs] = race(ours, peer);
  print(name, mine, peerName, theirs, goal);
}

export function besideParse(name, value, work, goal) {
  const text = JSON.stringify(value);
  row(
    `${name}, ${Math.round(text.length / 1024)} KB`,
    () => work(text),
    '`JSON.parse`',
    () => JSON.parse(text),
    goal,
  );
}
