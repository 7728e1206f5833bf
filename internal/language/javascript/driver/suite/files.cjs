// Tells the instructor's files from the student's in a stack of calls, and quotes statements from them.
"use strict";

const { readFileSync } = require("fs");
const path = require("path");
const { fileURLToPath } = require("url");
const { Script } = require("vm");
/** @type {import("./run.cjs").Manifest} */
const manifest = require("../manifest.json");

const WORK = process.cwd() + path.sep;
const DRIVER = path.dirname(__dirname) + path.sep;
const SUPPLIED = new Set(manifest.supplied.map((name) => WORK + name));
const FRAME = /^\s+at (?:.*? \(|async )?((?:file:\/\/)?\/.*):(\d+):\d+\)?$/;
const MAX_STATEMENT_LINES = 40;

/** @typedef {{text: string, file: string, line: number, isSupplied: boolean}} Frame */

/** @param {string} location a path, or the URL of an ES module */
const toPath = (location) => (location.startsWith("file:///") ? fileURLToPath(location) : location);

/**
 * Returns the frames of an error's stack that lie in the work folder, from the innermost.
 * @param {string} stack
 * @returns {Frame[]}
 */
function framesOf(stack) {
  const frames = [];
  for (const text of stack.split("\n")) {
    const [, location = "", line] = FRAME.exec(text) ?? [];
    const file = toPath(location);
    if (!file.startsWith(WORK)) continue;
    frames.push({ text: text.replace(location, () => file), file, line: Number(line), isSupplied: SUPPLIED.has(file) });
  }
  return frames;
}

/** Reports whether the nearest caller, other than Node and the driver, is a file of the instructor's. */
function isCalledBySuite() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Error.prepareStackTrace = (_error, sites) => sites;
  Error.stackTraceLimit = 20;
  const sites = /** @type {any} */ (new Error().stack);
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  for (const site of sites) {
    if (site.isEval()) return false;
    const file = toPath(site.getFileName() ?? "");
    const isBuiltIn = file === "" || file.startsWith("node:") || file.startsWith(DRIVER);
    if (!isBuiltIn) return SUPPLIED.has(file);
  }
  return false;
}

/** @param {string} code */
function parses(code) {
  try {
    new Script(`(async function () {\n${code.replaceAll("import.meta", "meta")}\n})`);
    return true;
  } catch {
    return false;
  }
}

/**
 * Returns the whole statement that a frame is in, without its indentation, or else just the line.
 * @param {Frame} frame
 * @returns {string}
 */
function statementAt({ file, line }) {
  const lines = readFileSync(file, "utf8").split("\n");
  const at = line - 1;
  const goesOn = (/** @type {number} */ i) => /[([,=]\s*$/.test(lines[i]) || /^\s*[.?:]/.test(lines[i + 1] ?? "");
  let first = at;
  while (first > 0 && at - first < MAX_STATEMENT_LINES && goesOn(first - 1)) first--;
  for (let last = at; last < lines.length && last - first < MAX_STATEMENT_LINES; last++) {
    const statement = lines.slice(first, last + 1);
    if (goesOn(last) || !parses(statement.join("\n"))) continue;
    const indentation = new RegExp(`^\\s{0,${statement[0].search(/\S|$/)}}`);
    return statement.map((text) => text.replace(indentation, "")).join("\n");
  }
  return (lines[at] ?? "").trim();
}

module.exports = { WORK, framesOf, isCalledBySuite, statementAt };
