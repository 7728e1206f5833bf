// Words a failure for the judge: the fields of a TestEvent that go with its outcome.
"use strict";

const { inspect, stripVTControlCharacters } = require("util");
const { isNativeError } = require("util").types;
const { WORK, framesOf, statementAt } = require("./files.cjs");

const MAX_FIELD = 4000;
const MAX_FRAMES = 12;
// Beyond this length, it is hard to see where two values differ.
const LONG_VALUE = 300;
const EQUALITY = /^(==|equal|strictEqual|deepEqual|deepStrictEqual|partialDeepStrictEqual)$/;
const INEQUALITY = /^(!=|notEqual|notStrictEqual|notDeepEqual|notDeepStrictEqual)$/;
const ADDED_DIFFERENCE = /\n+(\+ actual - expected\n[^]*|.* !== .*\n)$/;

/**
 * @typedef {object} Ending
 * @property {string} outcome
 * @property {string} [check]
 * @property {string} [expected]
 * @property {string} [got]
 * @property {string} [message]
 * @property {string} [trace]
 */

/**
 * @param {any} value
 * @returns {string}
 */
function show(value) {
  if (isNativeError(value)) return `${value.name}: ${value.message}`;
  return inspect(value, { depth: 8, breakLength: Infinity, compact: true, maxStringLength: MAX_FIELD });
}

/**
 * Writes what assert.throws was told to expect.
 * @param {any} expected
 */
function showExpectedError(expected) {
  if (expected === undefined) return "an error";
  if (typeof expected !== "function") return `an error that matches ${show(expected)}`;
  const isClass = expected === Error || expected.prototype instanceof Error;
  return isClass ? expected.name : "an error that passes the test's check";
}

/**
 * Returns the two sides of an assertion, if it has them.
 * @param {import("assert").AssertionError} error
 * @returns {{expected: string, got: string} | undefined}
 */
function sidesOf({ operator, expected, actual }) {
  if (EQUALITY.test(operator)) return { expected: show(expected), got: show(actual) };
  if (INEQUALITY.test(operator)) return { expected: `anything but ${show(expected)}`, got: show(actual) };
  switch (operator) {
    case "match":
      return { expected: `a string that matches ${expected}`, got: show(actual) };
    case "doesNotMatch":
      return { expected: `a string that does not match ${expected}`, got: show(actual) };
    case "throws":
    case "rejects":
      return { expected: showExpectedError(expected), got: actual === undefined ? "no error" : show(actual) };
    default:
      return undefined;
  }
}

/**
 * @param {import("assert").AssertionError} error
 * @returns {Ending}
 */
function describeAssertion(error) {
  const message = stripVTControlCharacters(error.message);
  const sides = sidesOf(error);
  if (!sides) return { outcome: "failed", message };
  if (!error.generatedMessage) {
    const own = message.replace(ADDED_DIFFERENCE, "").replace(/^Missing expected \w+( \(\w+\))?(\.$|: )/, "");
    return { outcome: "failed", ...sides, message: own };
  }
  const isHardToSee = sides.expected === sides.got || sides.expected.length > LONG_VALUE;
  return { outcome: "failed", ...sides, message: isHardToSee ? message : "" };
}

/**
 * Writes an error as Node does, but with only the frames that lie in the work folder.
 * @param {Error} error
 * @param {import("./files.cjs").Frame[]} frames
 * @returns {string}
 */
function traceOf(error, frames) {
  const head = String(error.stack).split(/\n {4}at |\nRequire stack:/)[0];
  // The stack of an import that fails starts with the line of source.
  const quotesOwnFile = head.startsWith(WORK) || head.startsWith(`file://${WORK}`);
  const title = quotesOwnFile ? head.replace("file://", "") : show(error).split("\nRequire stack:")[0];
  const distinct = frames.filter((frame, i) => frame.text !== frames[i - 1]?.text);
  return [title.slice(0, MAX_FIELD / 2), ...distinct.slice(0, MAX_FRAMES).map(({ text }) => text)].join("\n");
}

/**
 * Any value can be thrown.
 * @param {any} thrown
 * @returns {Ending}
 */
function describeThrown(thrown) {
  if (typeof thrown?.stack !== "string") return { outcome: "crashed", trace: `Uncaught ${show(thrown)}` };
  if (thrown.message === "Array buffer allocation failed") return { outcome: "out of memory" };
  const frames = framesOf(thrown.stack);
  const inTest = frames.find(({ isSupplied }) => isSupplied);
  const check = inTest ? statementAt(inTest) : "";
  const isAssertion = thrown.code === "ERR_ASSERTION" || thrown.name === "AssertionError";
  // An assertion in the student's own code is an error like any other.
  if (isAssertion && frames[0] === inTest) return { ...describeAssertion(thrown), check };
  return { outcome: "crashed", check, trace: traceOf(thrown, frames) };
}

/**
 * @param {any} error what was thrown, or the runner's wrapping of that
 * @returns {Ending}
 */
function describeUnclipped(error) {
  if (error?.code !== "ERR_TEST_FAILURE") return describeThrown(error);
  // The runner reports a hook that runs out of time by its message alone.
  const isLateHook = typeof error.cause === "string" && error.cause.startsWith("test timed out after ");
  if (error.failureType === "testTimeoutFailure" || isLateHook) return { outcome: "timed out" };
  if (/^plan (expected|timed out)/.test(error.message)) return { outcome: "failed", message: error.message };
  const isRunnersOwn = !["testCodeFailure", "hookFailed", "uncaughtException", "unhandledRejection"]
    .includes(error.failureType);
  return isRunnersOwn ? { outcome: "failed", message: error.message } : describeUnclipped(error.cause);
}

/**
 * @param {unknown} error
 * @returns {Ending}
 */
function describeFailure(error) {
  try {
    const fields = Object.entries(describeUnclipped(error));
    return /** @type {Ending} */ (Object.fromEntries(fields.map(([key, text]) => [key, text.slice(0, MAX_FIELD)])));
  } catch {
    // Showing a value runs the submission's getters.
    return { outcome: "crashed", trace: "The test failed with a value that cannot be shown." };
  }
}

module.exports = { describeFailure };
