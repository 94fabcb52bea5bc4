// Finds an order of functions that compresses well. Gzip only sees repeats within 32 KB, and
// generic Rust code makes many functions that are nearly the same.

/** Two functions are alike as far as they share runs of so many bytes. */
const RUN = 6;
/** The next function is chosen for its likeness to so many bytes before it. */
const WINDOW = 16_000;
/** A run that more functions share is near wherever a function goes. */
const MOST_OWNERS = 60;
/** This is added to each function's count of runs, so that a tiny one does not win by a single run. */
const HANDICAP = 50;

/** @typedef {{ owners: number[], inWindow: number }} Run */

/**
 * The distinct runs of each function.
 * @param {Buffer[]} bodies
 * @returns {Run[][]}
 */
function runsOf(bodies) {
  /** @type {Map<number, Run>} */
  const known = new Map();
  return bodies.map((body, owner) => {
    const runs = [];
    for (let at = 0; at + RUN <= body.length; at++) {
      const bytes = body.readUIntLE(at, RUN);
      const run = known.get(bytes) ?? { owners: [], inWindow: 0 };
      if (run.owners.at(-1) === owner) continue;
      run.owners.push(owner);
      known.set(bytes, run);
      runs.push(run);
    }
    return runs;
  });
}

/**
 * The indices of `bodies`, so that each is the one most like those just before it.
 * @param {Buffer[]} bodies
 * @returns {number[]}
 */
export function orderByLikeness(bodies) {
  const runs = runsOf(bodies);
  const shared = new Float64Array(bodies.length);
  /** @type {(index: number) => number} */
  const likeness = (index) => shared[index] / (runs[index].length + HANDICAP);
  /** @type {(index: number, step: 1 | -1) => void} A function enters or leaves the window. */
  const slide = (index, step) => {
    for (const run of runs[index]) {
      const wasIn = run.inWindow > 0;
      run.inWindow += step;
      if (wasIn === run.inWindow > 0 || run.owners.length > MOST_OWNERS) continue;
      // A rare run counts for more, since this may be its only chance to be found.
      for (const owner of run.owners) shared[owner] += step / Math.sqrt(run.owners.length);
    }
  };

  const [left, order] = [new Set(bodies.keys()), /** @type {number[]} */ ([])];
  let [oldest, size] = [0, 0];
  while (left.size > 0) {
    const next = [...left].reduce((best, index) => (likeness(index) > likeness(best) ? index : best));
    left.delete(next);
    order.push(next);
    slide(next, 1);
    size += bodies[next].length;
    for (; size - bodies[order[oldest]].length > WINDOW; oldest++) {
      size -= bodies[order[oldest]].length;
      slide(order[oldest], -1);
    }
  }
  return order;
}
