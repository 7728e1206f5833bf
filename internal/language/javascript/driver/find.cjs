// Finds a function or a class among a file's exports and its top-level names.
"use strict";

/**
 * @typedef {{callee: Function, owner: unknown, name: string}} Found
 * @typedef {(name: string) => any} Scope
 */

/** Says that there is no such function, class or method. */
class Missing {
  /** @param {string[]} names of those that there are */
  constructor(names) {
    this.reply = { missing: names };
  }
}

/** Says that what was found cannot take the call. */
class Mismatch {
  /** @param {string} reason */
  constructor(reason) {
    this.reply = { mismatch: reason };
  }
}

/**
 * Must come before the files are loaded: the last line of each, from build.cjs, hands over its names.
 * @param {import("./run.cjs").Manifest} manifest
 * @returns {(file: string) => Scope}
 */
function watchScopes({ definitions, className, nodes }) {
  const wanted = [...definitions.flatMap(({ names }) => names), className, ...nodes];
  const builtIn = new Map(wanted.map((name) => [name, Reflect.get(globalThis, name)]));
  /** @type {Map<string, Record<string, () => unknown>>} */
  const gettersOf = new Map();
  Object.defineProperty(globalThis, "__judgeScope", { value: gettersOf.set.bind(gettersOf) });
  return (file) => (name) => {
    const getters = gettersOf.get(file) ?? {};
    try {
      const value = Object.hasOwn(getters, name) ? getters[name]() : undefined;
      return value === builtIn.get(name) ? undefined : value;
    } catch {
      return undefined; // it is not declared
    }
  };
}

/** @type {(candidate: unknown) => boolean} */
const isClass = (candidate) =>
  typeof candidate === "function" && /^class\b/.test(Function.prototype.toString.call(candidate));

/**
 * Makes an object with a class, a constructor function, or an arrow function that returns one.
 * @type {(maker: Function, args: unknown[]) => any}
 */
const construct = (maker, args) => (maker.prototype ? Reflect.construct(maker, args) : maker(...args));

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

/** @type {(exported: any, scope: Scope, name: string) => Found | undefined} */
const topLevel = (exported, scope, name) =>
  member(exported, name) ?? member(exported?.default, name) ?? member({ [name]: scope(name) }, name);

/**
 * @param {any} exported
 * @param {Scope} scope
 * @param {string[]} names
 * @param {boolean} isAlone whether the problem asks for nothing else
 * @returns {Found | undefined}
 */
function findClass(exported, scope, names, isAlone) {
  for (const name of names) {
    const found = topLevel(exported, scope, name);
    if (found) return found;
    const callee = wholeExport(exported, name);
    if (callee && (isAlone || isClass(callee) || callee.name === name)) return { callee, owner: undefined, name };
  }
  return undefined;
}

/**
 * @param {any} exported
 * @param {Scope} scope
 * @param {string[]} names
 * @param {import("./run.cjs").Manifest} manifest
 * @param {Map<Function, unknown>} owners the object of each class, which steps share
 * @returns {Found | undefined}
 */
function find(exported, scope, names, { className, definitions }, owners) {
  const whole = wholeExport(exported, className);
  const Class = className
    ? exported?.[className] ?? exported?.default?.[className] ?? scope(className) ?? whole
    : undefined;
  const owner = () => {
    if (!owners.has(Class)) owners.set(Class, new Class());
    return owners.get(Class);
  };
  for (const name of names) {
    const free = topLevel(exported, scope, name);
    // A class whose constructor wants arguments is a helper of the free function.
    const method = member(Class, name)
      ?? (member(Class?.prototype, name) && !(free && Class.length) ? member(owner(), name) : undefined);
    if (method ?? free) return method ?? free;
  }
  // A method that is a field exists only on an instance.
  const hasInstances = Class?.prototype && (Class !== whole || Class.name === className || isClass(Class));
  const instance = hasInstances ? owner() : undefined;
  for (const name of names) {
    const field = member(instance, name);
    if (field) return field;
    const callee = wholeExport(exported, name);
    if (callee && !isClass(callee) && (definitions.length === 1 || callee.name === name)) {
      return { callee, owner: undefined, name };
    }
  }
  return undefined;
}

const DEFINITION = new RegExp(
  [
    /\b(?:function|class)\s+([\w$]+)/.source,
    /([\w$]+)\s*=\s*(?:async\b|function\b|\(|[\w$]+\s*=>)/.source,
    /^[ \t]*(?:static |async )*([\w$]+)\(.*\)\s*\{/.source,
  ].join("|"),
  "gm",
);

/**
 * Lists what may be a misspelling of a function or a class that was not found.
 * @param {string} source
 * @param {any} exported
 * @param {string[]} wanted
 * @returns {string[]}
 */
function definedNames(source, exported, wanted) {
  const written = Array.from(source.matchAll(DEFINITION), (match) => match[1] ?? match[2] ?? match[3]);
  return [...written, ...Object.keys(exported ?? {})].filter((name) => !wanted.includes(name));
}

module.exports = { Mismatch, Missing, construct, definedNames, find, findClass, isClass, watchScopes };
