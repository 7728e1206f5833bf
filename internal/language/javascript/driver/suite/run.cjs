// Runs one file of a node:test suite. As under "node --test", each file has a process of its own.
"use strict";

const { setTimeout } = require("timers");
const { pathToFileURL } = require("url");
const { writeAtOnce } = require("../output.cjs");
const { connect } = require("./channel.cjs");
const { describeFailure } = require("./failure.cjs");
const { WORK } = require("./files.cjs");
const { Progress } = require("./progress.cjs");
const { lockFunctions, watchTests } = require("./runner.cjs");

/** @typedef {{tests: string[], supplied: string[], submitted: Record<string, string>, entries: string[]}} Manifest */

/** @type {Manifest} */
const manifest = require("../manifest.json");

// How long a timer or a server that was left open may keep the process alive after the last test, in milliseconds.
const GRACE = 1000;
const NEVER_SETTLES = {
  outcome: "crashed",
  trace: "The code waits for a promise that nothing will settle, or for a callback that nothing will call.",
};

/**
 * @param {import("./channel.cjs").Channel} channel
 * @param {string} file
 * @param {boolean} isLast
 */
function runFile(channel, file, isLast) {
  const group = manifest.tests.length > 1 ? file : "";
  let isLoaded = false;

  /** @param {import("./failure.cjs").Ending} ending */
  const endFile = (ending) => {
    progress.endAll(ending);
    channel.send({ end: group, ...ending });
    if (!isLast) channel.send({ restartWithout: group });
    channel.exit();
  };
  const finish = () => {
    const hookError = failedRootHook();
    endFile(hookError ? describeFailure(hookError) : { outcome: "passed" });
  };
  /** @param {import("./failure.cjs").Ending} ending */
  const failLoading = (ending) => {
    const isTooEarly = !progress.hasBegun && ending.outcome !== "out of memory";
    endFile(isTooEarly ? { ...ending, outcome: "unloadable" } : ending);
  };

  const grace = setTimeout(() => isLoaded && progress.hasBegun && progress.isIdle && finish(), GRACE).unref();
  const progress = new Progress(channel, group, () => grace.refresh());
  const failedRootHook = watchTests((test, isOfSuite) => progress.follow(test, isOfSuite));

  /** @param {unknown} error */
  const onUncaught = (error) => (progress.hasBegun ? progress.blame(error) : failLoading(describeFailure(error)));
  process.on("uncaughtException", onUncaught);
  process.on("unhandledRejection", onUncaught);
  process.once("beforeExit", () => {
    // The runner would cancel all the other tests too.
    if (!progress.isIdle) progress.abandon(NEVER_SETTLES);
    if (!isLoaded) failLoading(NEVER_SETTLES);
    process.prependListener("exit", finish);
  });

  if (group) channel.send({ start: group });
  process.argv[1] = WORK + file;
  import(pathToFileURL(WORK + file).href).then(
    () => {
      isLoaded = true;
      grace.refresh();
    },
    (error) => failLoading(describeFailure(error)),
  );
}

function main() {
  const channel = connect();
  writeAtOnce("stdout");
  writeAtOnce("stderr");
  lockFunctions();
  // The test's own line must be in the stack of an error that comes from deep in the submission.
  Error.stackTraceLimit = 50;
  const [file, ...later] = manifest.tests.filter((name) => !channel.skip.has(name));
  if (file) runFile(channel, file, later.length === 0);
}

main();
