// Reads a call from file descriptor 4 and answers on 3, in the forms that
// javascript.go and internal/language/driver.go describe.
"use strict";

const { readFileSync, writeFileSync } = require("fs");
const path = require("path");
const { definedNames, find, watchScope } = require("./find.cjs");
const { decode, encode } = require("./values.cjs");

/** @typedef {import("./values.cjs").Type} Type */

const REPLY = 3;
const REQUEST = 4;
const { stringify } = JSON;
const exit = process.exit.bind(process);

/**
 * @param {string} reply
 * @returns {never}
 */
function finish(reply) {
  writeFileSync(REPLY, reply);
  process.removeAllListeners("exit");
  return exit(0);
}

/** Waits for the writes that a call began and did not await, as Node does before it ends. */
async function finishFiles() {
  const { setTimeout: sleep } = require("timers/promises");
  do {
    await sleep(1);
  } while (process.getActiveResourcesInfo().some((kind) => kind.startsWith("FSReq")));
}

/**
 * @param {unknown} report
 * @returns {never}
 */
function crash(report) {
  writeFileSync(2, `${typeof report === "string" ? report : require("util").inspect(report)}\n`);
  process.removeAllListeners("exit");
  return exit(1);
}

/**
 * Any value can be thrown. A string is its own message.
 * @param {any} thrown
 * @returns {string}
 */
function errorReply(thrown) {
  if (thrown instanceof RangeError && thrown.message === "Array buffer allocation failed") crash(thrown);
  const text = thrown?.message ?? thrown;
  const message = typeof text === "string" ? text : require("util").inspect(text);
  const trace = typeof thrown?.stack === "string" ? thrown.stack : `Uncaught ${message}`;
  return stringify({ error: { types: [], message, trace } });
}

/**
 * Says why a function cannot take a call. Other numbers of parameters may well be
 * right: an extra one can be optional, and one that is left out can be redundant.
 * @param {import("./find.cjs").Found} found
 * @param {boolean} needsArguments
 * @returns {string}
 */
function misfit({ callee, name }, needsArguments) {
  const source = Function.prototype.toString.call(callee);
  if (/^class\s+[\w${]|^class\{/.test(source)) return `Found the class ${name}, which is not a function.`;
  const takesNothing = /^[\w$\s]*\(\s*\)/.test(source) && !/\barguments\b|\beval\b|\[native code\]/.test(source);
  return takesNothing && needsArguments ? `Found ${name}(), which takes no arguments.` : "";
}

/**
 * @param {import("./run.cjs").Manifest} manifest
 * @param {Record<string, string>} modules
 * @param {string} folder
 * @returns {Promise<never>}
 */
async function answer(manifest, modules, folder) {
  /** @type {[number, unknown[], [Type[], Type, string[], string]]} */
  const [index, given, [types, returns, changed, marker]] = JSON.parse(readFileSync(REQUEST, "utf8"));
  const args = given.map((arg, i) => decode(arg, types[i]));
  const target = manifest.functions[index];
  const file = path.join(folder, modules[target.file] ?? target.file);
  const scope = watchScope(target, manifest.className);
  const exported = target.file in modules ? await import(require("url").pathToFileURL(file).href) : require(file);

  const found = find(exported, scope, target.names, manifest);
  if (!found) return finish(stringify({ missing: definedNames(readFileSync(file, "utf8"), exported, target.names) }));
  const mismatch = misfit(found, target.needsArguments);
  if (mismatch) return finish(stringify({ mismatch }));
  if (found.callee.length > args.length) {
    const count = found.callee.length;
    writeFileSync(2, `Note: ${found.name} has ${count} parameters, and the call fills only ${args.length}.\n`);
  }

  if (marker) writeFileSync(1, marker);
  let result;
  try {
    result = Reflect.apply(found.callee, found.owner, args);
    if (result instanceof Promise) result = await result;
  } catch (thrown) {
    return finish(errorReply(thrown));
  }
  const isVoid = result === undefined && returns[0] !== "optional";
  const outcome = isVoid ? '"void":true' : `"return":${encode(result, returns)}`;
  const changes = changed.flatMap((name, i) => (name ? [`${stringify(name)}:${encode(args[i], types[i])}`] : []));
  if (process.env.JUDGE_FINISH_FILES) await finishFiles();
  return finish(`{${outcome},"args":{${changes.join(",")}}}`);
}

/** @type {(...args: Parameters<typeof answer>) => void} */
exports.serve = (manifest, modules, folder) => {
  process.on("beforeExit", () => crash("The program awaits a promise that nothing will settle."));
  answer(manifest, modules, folder).catch(crash);
};
