// Which passes draw into their buffers next. That follows from the time alone.

/** The most time that one frame catches up with, in seconds. */
export const CATCH_UP = 0.25;
/** As a float, 0.7 s is a little less, and would fall a step short. */
const TOLERANCE = 1e-3;
/** A shader's time starts again after this many seconds, to stay precise. */
export const CLOCK_PERIOD = 3600;

/** @type {(seconds: number, rate: number) => number} */
const countAt = (seconds, rate) => Math.max(Math.floor(seconds * rate + TOLERANCE), 0);

export class Steps {
  #passes;

  /** @param {number[]} rates That of each pass's buffer, in the passes' order. */
  constructor(rates) {
    this.#passes = rates.map((rate, index) => ({ index, rate, runs: 0 }));
  }

  /**
   * Starts again if a step after that time has been taken, and gives whether it did.
   * @param {number} seconds
   */
  rewindFor(seconds) {
    if (this.#passes.every(({ rate, runs }) => runs <= countAt(seconds, rate))) return false;
    for (const pass of this.#passes) pass.runs = 0;
    return true;
  }

  /**
   * Leaves out the steps up to that time.
   * @param {number} seconds
   */
  skipTo(seconds) {
    for (const pass of this.#passes) pass.runs = Math.max(pass.runs, countAt(seconds, pass.rate));
  }

  /**
   * Takes one frame's steps toward that time, and gives each one's pass and time.
   * @param {number} seconds
   * @returns {{ pass: number, time: number }[]}
   */
  takeUntil(seconds) {
    const next = Math.min(...this.#passes.map(({ rate, runs }) => (runs + 1) / rate));
    const end = Math.min(seconds, next + CATCH_UP);
    const steps = [];
    for (const pass of this.#passes) {
      while (pass.runs < countAt(end, pass.rate)) {
        steps.push({ pass: pass.index, time: ++pass.runs / pass.rate });
      }
    }
    // The sort is stable, so steps of one time keep the passes' order.
    steps.sort((a, b) => a.time - b.time);
    return steps.map(({ pass, time }) => ({ pass, time: time % CLOCK_PERIOD }));
  }
}
