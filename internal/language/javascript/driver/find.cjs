// Finds a function among a file's exports and its top-level names.
"use strict";

/**
 * @typedef {{callee: Function, owner: unknown, name: string}} Found
 * @typedef {(name: string) => any} Scope
 */

/**
 * Must come before the file is loaded: its last line, from build.cjs, hands over its names.
 * @param {import("./run.cjs").Target} target
 * @param {string} className
 * @returns {Scope}
 */
function watchScope(target, className) {
  const builtIn = new Map([...target.names, className].map((name) => [name, Reflect.get(globalThis, name)]));
  /** @type {Record<string, () => unknown>} */
  let getters = {};
  /** @type {(file: string, theirs: typeof getters) => void} */
  const receive = (file, theirs) => {
    if (file === target.file) getters = theirs;
  };
  Object.defineProperty(globalThis, "__judgeScope", { value: receive });
  return (name) => {
    try {
      const value = Object.hasOwn(getters, name) ? getters[name]() : undefined;
      return value === builtIn.get(name) ? undefined : value;
    } catch {
      return undefined; // it is not declared
    }
  };
}

/**
 * @param {any} owner
 * @param {string} name
 * @returns {Found | undefined}
 */
function member(owner, name) {
  const callee = owner?.[name];
  const inherited = Reflect.get(Object.prototype, name) === callee || Reflect.get(Function.prototype, name) === callee;
  return typeof callee === "function" && !inherited ? { callee, owner, name } : undefined;
}

/**
 * Returns what a file exports as a whole, if that has no other name.
 * @param {any} exported
 * @param {string} name
 * @returns {Function | undefined}
 */
function wholeExport(exported, name) {
  const candidates = [exported, exported?.default];
  return candidates.find((it) => typeof it === "function" && ["", "default", name].includes(it.name));
}

/**
 * @param {any} exported
 * @param {Scope} scope
 * @param {string[]} names
 * @param {import("./run.cjs").Manifest} manifest
 * @returns {Found | undefined}
 */
function find(exported, scope, names, { className, functions }) {
  const whole = wholeExport(exported, className);
  const Class = className
    ? exported?.[className] ?? exported?.default?.[className] ?? scope(className) ?? whole
    : undefined;
  for (const name of names) {
    const free = member(exported, name) ?? member(exported?.default, name) ?? member({ [name]: scope(name) }, name);
    // A class whose constructor wants arguments is a helper of the free function.
    const method = member(Class, name)
      ?? (member(Class?.prototype, name) && !(free && Class.length) ? member(new Class(), name) : undefined);
    if (method ?? free) return method ?? free;
  }
  const isClass = (/** @type {unknown} */ it) =>
    typeof it === "function" && /^class\b/.test(Function.prototype.toString.call(it));
  // A method that is a field exists only on an instance.
  const hasInstances = Class?.prototype && (Class !== whole || Class.name === className || isClass(Class));
  const instance = hasInstances ? new Class() : undefined;
  for (const name of names) {
    const field = member(instance, name);
    if (field) return field;
    const callee = wholeExport(exported, name);
    if (callee && !isClass(callee) && (functions.length === 1 || callee.name === name)) {
      return { callee, owner: undefined, name };
    }
  }
  return undefined;
}

const DEFINITION = new RegExp(
  [
    /\bfunction\s+([\w$]+)/.source,
    /([\w$]+)\s*=\s*(?:async\b|function\b|\(|[\w$]+\s*=>)/.source,
    /^[ \t]*(?:static |async )*([\w$]+)\(.*\)\s*\{/.source,
  ].join("|"),
  "gm",
);

/**
 * Lists what may be a misspelling of a function that was not found.
 * @param {string} source
 * @param {any} exported
 * @param {string[]} wanted
 * @returns {string[]}
 */
function definedNames(source, exported, wanted) {
  const written = Array.from(source.matchAll(DEFINITION), (match) => match[1] ?? match[2] ?? match[3]);
  return [...written, ...Object.keys(exported ?? {})].filter((name) => !wanted.includes(name));
}

module.exports = { definedNames, find, watchScope };
