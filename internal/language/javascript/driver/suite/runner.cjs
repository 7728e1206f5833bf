// Hooks into node:test. Its reporters hear of a test only later, which is too late if the test never yields. So this
// wraps the methods of the runner's own Test objects, which async_hooks hands out.
"use strict";

const { createHook } = require("async_hooks");
const { isCalledBySuite } = require("./files.cjs");

/**
 * The parts of the runner's Test class that the driver uses. Suites and the root of the tree are Tests too.
 * @typedef {object} Test
 * @property {string} name
 * @property {Test | null} parent
 * @property {Test[]} subtests
 * @property {number} concurrency
 * @property {number} activeSubtests
 * @property {any} error
 * @property {boolean} passed
 * @property {boolean} skipped
 * @property {boolean} isTodo
 * @property {unknown} [expectFailure]
 * @property {Promise<void>} [buildSuite] settles when the function of a describe has returned
 * @property {AbortController} abortController
 * @property {() => Promise<void>} run runs the hooks and the function, and then calls postRun
 * @property {(reason?: Error) => void} postRun starts the next test
 * @property {(error: unknown) => void} fail
 * @property {() => void} pass
 * @property {(fn: Function, self: unknown, ...args: unknown[]) => unknown} runInAsyncScope calls the test's function
 */

/**
 * @param {any} root
 * @param {(test: Test, isOfSuite: boolean) => void} onTest
 */
function wrapCreation(root, onTest) {
  const prototype = Object.getPrototypeOf(root);
  const { createSubtest, createHook: addHook } = prototype;
  prototype.createSubtest = function (/** @type {unknown[]} */ ...args) {
    // The runner's own report would be taken for what the tests print.
    root.reporter.push = () => true;
    const isOfSuite = isCalledBySuite();
    const test = Reflect.apply(createSubtest, this, args);
    test.concurrency = 1;
    onTest(test, isOfSuite);
    return test;
  };
  prototype.createHook = function (/** @type {string} */ name, /** @type {Function} */ fn, /** @type {any} */ options) {
    return Reflect.apply(addHook, this, [name, isCalledBySuite() ? fn : () => {}, options]);
  };
}

/**
 * Calls onTest for each test and suite, before it runs. It says whether the instructor's code made that test.
 * @param {(test: Test, isOfSuite: boolean) => void} onTest
 * @returns {() => unknown} gives the error of a hook at the top of the file, if one has failed
 */
function watchTests(onTest) {
  /** @type {any} */
  let root;
  const hook = createHook({
    init(_id, type, _trigger, resource) {
      if (type !== "Test") return;
      hook.disable();
      root = resource;
      wrapCreation(root, onTest);
    },
  });
  hook.enable();
  return () => (root?.error?.failureType === "hookFailed" ? root.error : undefined);
}

/**
 * Ends a test without running it or any hook.
 * @param {Test} test
 * @param {Test} parent
 */
async function passOver(test, parent) {
  parent.activeSubtests++;
  await test.buildSuite;
  test.skipped = true;
  test.subtests = [];
  test.pass();
  test.postRun();
}

/** Keeps a submission from replacing the functions that the tests call. Tests may still add their own. */
function lockFunctions() {
  const assert = require("assert");
  for (const holder of [assert, assert.strict, require("node:test")]) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      if (typeof value === "function") Object.defineProperty(holder, name, { writable: false, configurable: false });
    }
  }
}

module.exports = { lockFunctions, passOver, watchTests };
