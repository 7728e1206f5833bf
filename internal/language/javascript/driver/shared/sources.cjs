// Compiles the driver's files and the submission's, to be run in any realm. Node needs --experimental-vm-modules.
"use strict";

const { readFileSync } = require("fs");
const { createRequire } = require("module");
const path = require("path");
const vm = require("vm");
const { refuse } = require("./refuse.cjs");
/** @type {import("../run.cjs").Manifest} */
const manifest = require("../manifest.json");

const DRIVER = path.dirname(__dirname);
const SOURCE = path.join(DRIVER, "..", "source");
const WRAPPER = ["exports", "require", "module", "__filename", "__dirname"];
// The driver's files get a stand-in for process, and keep Promise where the submission is denied it.
const DRIVER_WRAPPER = ["exports", "require", "module", "process", "Promise"];
// This finds import() and import.meta, even with a comment after the keyword. Node serves both from outside the realm.
const SPECIAL_IMPORT = /\bimport\s*[(./<-]/;
// When an ES module's promise jobs run depends on the inner steps of Node's loader.
const MAKES_PROMISES = /\b(?:async|await)\b/;
const RELATIVE = /^\.\.?(?:\/|$)/;
// An import names a URL, in which other characters may not stand for themselves.
const PLAIN_URL = /^\.\.?(?:\/[\w.-]+)+$/;

/**
 * The build writes this file, and may still be running when the process starts.
 * @returns {Record<string, string>}
 */
const listModules = () => require("../modules.json");
const hasModules = () => Object.keys(listModules()).length > 0;
const ownFiles = new Set(manifest.files.map((file) => path.join(SOURCE, file)));

/**
 * @template T
 * @param {(key: string) => T} make
 * @returns {(key: string) => T}
 */
function remembered(make) {
  const made = new Map();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key);
  };
}

/** Reads a file of the submission, by its whole path. */
const textOf = remembered((file) => {
  if (!ownFiles.has(file)) refuse();
  const text = readFileSync(file, "utf8");
  if (SPECIAL_IMPORT.test(text) || (hasModules() && MAKES_PROMISES.test(text))) refuse();
  return text;
});

/** @type {(filename: string, text: string, params: string[]) => vm.Script} */
const wrap = (filename, text, params) => new vm.Script(`(function (${params}) {${text}\n})`, { filename });

/** Compiles a file of the driver, by its path within the driver. */
const driverScript = remembered((name) => {
  const file = path.join(DRIVER, name);
  return wrap(file, readFileSync(file, "utf8"), DRIVER_WRAPPER);
});

/** Compiles a CommonJS file of the submission. */
const ownScript = remembered((file) => {
  // Node has rules of its own for a mixture of the two kinds of file.
  if (hasModules()) refuse();
  const text = textOf(file);
  vm.compileFunction(text, WRAPPER); // this throws for a text that parses only by closing the wrapper
  return wrap(file, text.replace(/^#!/, "//"), WRAPPER);
});

const requireOf = remembered(createRequire);

/** @type {(from: string, specifier: string) => string} */
const resolve = (from, specifier) => (RELATIVE.test(specifier) ? requireOf(from).resolve(specifier) : refuse());

/**
 * Makes the ES modules that a case may start from, and those that they import. It runs none of them.
 * @param {vm.Context} context
 * @returns {Promise<Map<string, vm.Module>>} by their paths
 */
async function linkModules(context) {
  const modules = listModules();
  /** @type {Map<string, vm.Module>} */
  const made = new Map();
  const moduleOf = (/** @type {string} */ name) => {
    if (!Object.hasOwn(modules, name)) refuse();
    const file = path.join(SOURCE, name);
    const found = made.get(file) ?? new vm.SourceTextModule(textOf(file), { context, identifier: name });
    made.set(file, found);
    return found;
  };
  /** @type {(specifier: string, importer: vm.Module, extra: any) => vm.Module} */
  const linker = (specifier, importer, extra) => {
    const name = path.join(path.dirname(importer.identifier), specifier);
    const hasAttributes = Object.keys(extra.attributes ?? extra.assert ?? {}).length > 0;
    if (!PLAIN_URL.test(specifier) || hasAttributes || modules[name] !== name) refuse();
    return moduleOf(name);
  };
  for (const { file } of manifest.definitions) {
    const entry = moduleOf(file);
    if (entry.status === "unlinked") await entry.link(linker);
  }
  return made;
}

module.exports = { SOURCE, driverScript, hasModules, linkModules, manifest, ownScript, resolve, textOf };
