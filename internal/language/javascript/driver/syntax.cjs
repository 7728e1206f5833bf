// Parses source files for a build, and runs none of them. Node needs --experimental-vm-modules for this.
"use strict";

const path = require("path");
const vm = require("vm");

const WRAPPER = ["exports", "require", "module", "__filename", "__dirname"];
const MODULE_SYNTAX = /import statement|token 'export'|import\.meta/;
const USES_COMMONJS = /\brequire\s*\(|\bmodule\.exports\b|^\s*exports\./m;
const TOP_LEVEL_IMPORT = /^(?=\S)(?:(?!\/\/|=>|function).)*?\b(?:require\s*\(|from|import)\s*["'](\.[^"']*)["']/gm;

/** @typedef {{text: string, isModule: boolean, error?: Error}} Source */

/**
 * @param {() => unknown} action
 * @returns {Error | undefined}
 */
function failure(action) {
  try {
    action();
    return undefined;
  } catch (error) {
    return /** @type {Error} */ (error);
  }
}

/** @type {(text: string) => Source} */
const parseModule = (text) => ({ text, isModule: true, error: failure(() => new vm.SourceTextModule(text)) });

/**
 * A .js file is an ES module if it parses only as one.
 * @param {string} name the path that errors show
 * @param {string} text
 * @returns {Source}
 */
function parse(name, text) {
  if (name.endsWith(".mjs")) return parseModule(text);
  const error = failure(() => vm.compileFunction(text, WRAPPER, { filename: name }));
  if (error && !name.endsWith(".cjs")) {
    const source = parseModule(text);
    if (!source.error || MODULE_SYNTAX.test(error.message)) return source;
  }
  return { text, isModule: false, error };
}

/**
 * @param {string} name
 * @param {Source} source
 * @returns {string}
 */
function describeError(name, { text, isModule, error }) {
  let report = String(error?.stack);
  if (isModule) {
    // Only Node itself can say where the error in a module is.
    const { spawnSync } = require("child_process");
    const check = spawnSync(process.execPath, ["--input-type=module", "--check"], { input: text });
    report = String(check.stderr).includes("[stdin]:")
      ? String(check.stderr).replace("[stdin]", () => name)
      : `${name}\n${report}`;
  }
  return report.split(/\n {4}at /)[0];
}

/**
 * Returns the entries and the files that they are sure to load. An error in another file may never matter.
 * @param {string[]} entries
 * @param {Map<string, {text: string}>} sources
 * @returns {Set<string>}
 */
function needed(entries, sources) {
  const names = new Set(entries);
  for (const name of names) {
    const code = (sources.get(name)?.text ?? "").replace(/\/\*[^]*?\*\/|`[^`]*`/g, "");
    for (const [, specifier] of code.matchAll(TOP_LEVEL_IMPORT)) {
      const stem = path.join(path.dirname(name), specifier);
      const found = [stem, `${stem}.js`, path.join(stem, "index.js")].find((candidate) => sources.has(candidate));
      if (found) names.add(found);
    }
  }
  return names;
}

module.exports = { USES_COMMONJS, describeError, failure, needed, parse, parseModule };
