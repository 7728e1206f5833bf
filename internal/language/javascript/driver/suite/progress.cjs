// Follows the tests of one file as the runner goes through them, and tells the judge when each starts and ends.
"use strict";

const { AsyncLocalStorage } = require("async_hooks");
// These are taken now, since a test may mock the timers.
const { setImmediate } = require("timers");
const { describeFailure } = require("./failure.cjs");
const { WORK } = require("./files.cjs");
const { passOver } = require("./runner.cjs");

const MAX_NAME = 300;

/**
 * @typedef {import("./runner.cjs").Test} Test
 * @typedef {import("./failure.cjs").Ending} Ending
 */

/**
 * @param {Test} test
 * @returns {Ending}
 */
function endingOf(test) {
  if (test.skipped || test.expectFailure || (test.isTodo && !test.passed)) return { outcome: "skipped" };
  return test.passed ? { outcome: "passed" } : describeFailure(test.error);
}

class Progress {
  #channel;
  #file;
  #onIdle;
  /** @type {Map<Test, string>} */
  #names = new Map();
  #taken = new Set();
  /** @type {Test[]} the tests and groups that have started and not ended, from the outermost */
  #running = [];
  /** @type {AsyncLocalStorage<Test>} the test that set a timer or made a promise */
  #owner = new AsyncLocalStorage();

  /**
   * @param {import("./channel.cjs").Channel} channel
   * @param {string} file the name of the group of all these tests, which may be empty
   * @param {() => void} onIdle is called whenever the last running test has ended
   */
  constructor(channel, file, onIdle) {
    this.#channel = channel;
    this.#file = file;
    this.#onIdle = onIdle;
  }

  get hasBegun() {
    return this.#names.size > 0;
  }

  get isIdle() {
    return this.#running.length === 0;
  }

  /**
   * Takes charge of a test that has not yet run. One that the submission made never does.
   * @param {Test} test
   * @param {boolean} isOfSuite
   */
  follow(test, isOfSuite) {
    const parent = /** @type {Test} */ (test.parent);
    const run = test.run.bind(test);
    test.run = () => {
      if (!isOfSuite) return passOver(test, parent);
      const parentName = this.#names.get(parent) ?? this.#file;
      const name = this.#takeName(test, parentName);
      if (this.#channel.skip.has(name)) {
        this.#onIdle();
        return passOver(test, parent);
      }
      this.#running.push(test);
      this.#channel.send({ start: name, parent: parentName });
      this.#markOwner(test);
      return new Promise((resolve, reject) => {
        this.#watchEnd(test, resolve);
        run().catch(reject);
      });
    };
  }

  /**
   * Puts an uncaught error down to the test that caused it, or else to the one that is running.
   * @param {unknown} error
   */
  blame(error) {
    const owner = this.#owner.getStore();
    if (owner && this.#running.includes(owner)) {
      owner.fail(error ?? new Error(`Uncaught ${error}`));
      owner.abortController.abort();
    } else if (owner) {
      this.#channel.send({ end: this.#names.get(owner), ...describeFailure(error) });
    } else if (this.isIdle) {
      this.#channel.send({ end: this.#file, ...describeFailure(error) });
    } else {
      // It may have come from a hook, for which the runner would then wait for ever.
      this.abandon(describeFailure(error));
    }
  }

  /**
   * Ends the innermost test, and has the judge start afresh for the rest. The code of that test may still be running.
   * @param {Ending} ending
   */
  abandon(ending) {
    const name = this.#names.get(/** @type {Test} */ (this.#running.at(-1)));
    this.#channel.send({ end: name, ...ending });
    // The judge puts an exit down to whatever is open, and that must not be the group around the test.
    this.#channel.send({ start: name });
    this.#channel.exit();
  }

  /**
   * Ends the running tests that lie within a test, or else all of them.
   * @param {Ending} ending
   * @param {Test} [outer]
   */
  endAll(ending, outer) {
    while (this.#running.at(-1) !== outer) {
      const test = /** @type {Test} */ (this.#running.pop());
      this.#channel.send({ end: this.#names.get(test), ...ending });
    }
  }

  /**
   * A name that is taken gets a number. Tests that are passed over take theirs too, so the numbers never change.
   * @param {Test} test
   * @param {string} parentName
   */
  #takeName(test, parentName) {
    const short = test.name.replaceAll(WORK, "").slice(0, MAX_NAME);
    // The judge would give half of a surrogate pair back as another character.
    const own = Buffer.from(short).toString();
    const full = parentName ? `${parentName} > ${own}` : own;
    let name = full;
    for (let n = 2; this.#taken.has(name); n++) name = `${full} (${n})`;
    this.#taken.add(name);
    this.#names.set(test, name);
    return name;
  }

  /** @param {Test} test */
  #markOwner(test) {
    const runInAsyncScope = test.runInAsyncScope.bind(test);
    test.runInAsyncScope = (fn, self, ...args) =>
      runInAsyncScope(() => this.#owner.run(test, Reflect.apply, fn, self, args), self);
  }

  /**
   * @param {Test} test
   * @param {() => void} onEnd
   */
  #watchEnd(test, onEnd) {
    const postRun = test.postRun.bind(test);
    const end = () => {
      if (!this.#running.includes(test)) return;
      this.#reportEnd(test);
      postRun();
      onEnd();
    };
    // A rejection that nothing handles shows only in the next turn of the event loop, so a test lasts until then.
    // A subtest cannot wait for that, since an older Node cancels it when its parent's function returns.
    const isSubtest = test.parent?.parent && !test.parent.buildSuite;
    test.postRun = isSubtest ? end : () => void setImmediate(end);
  }

  /** @param {Test} test */
  #reportEnd(test) {
    const ending = endingOf(test);
    // When a group runs out of time, the test that was running is to blame.
    if (ending.outcome === "timed out") this.abandon(ending);
    this.endAll({ outcome: "failed", message: "The subtest did not finish before its parent." }, test);
    this.#running.pop();
    this.#channel.send({ end: this.#names.get(test), ...ending });
    this.#onIdle();
  }
}

module.exports = { Progress };
