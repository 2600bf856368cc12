// Times competitors in turn, so that a busy moment on the machine falls on all of them alike.

const ROUNDS = 15;
const ROUND_MS = 25;
/** V8 optimizes a WebAssembly function in the background, and only once it has been called often. */
const WARM_UP_MS = 500;

function time(work, runs) {
  const start = performance.now();
  for (let i = 0; i < runs; i++) work();
  return (performance.now() - start) / runs;
}

/** The best time of each function, in milliseconds for one run. */
export function race(...works) {
  const runs = works.map((work) => {
    for (const end = performance.now() + WARM_UP_MS; performance.now() < end; ) work();
    let count = 1;
    while (time(work, count) * count < ROUND_MS) count *= 2;
    return count;
  });
  const best = works.map(() => Number.POSITIVE_INFINITY);
  const deadline = performance.now() + 8000;
  for (let round = 0; round < ROUNDS && (round < 3 || performance.now() < deadline); round++) {
    works.forEach((work, i) => {
      best[i] = Math.min(best[i], time(work, runs[i]));
    });
  }
  return best;
}

export const duration = (ms) =>
  ms < 1 ? `${(ms * 1000).toPrecision(3)} µs` : `${ms < 1000 ? ms.toPrecision(3) : Math.round(ms)} ms`;
