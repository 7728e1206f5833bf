// Runs within a case's realm. It gives call.cjs and the submission the little of Node that they may use.
//
// Most of this runs after the submission, which may have changed any built-in. So it uses only what it took beforehand.
"use strict";

const { apply } = Reflect;
const { create } = Object;
const { parse } = JSON;

/** @type {any} The realm's outside. It is the only object from there, and must never be handed on. */
let outside;
/** @type {InstanceType<typeof import("./guards.cjs").Guards>} */
let guards;
let hasModules = false;
let hasFailed = false;

/**
 * Calls a service of realm.cjs. What that throws belongs to the outer realm, and goes no further.
 * @param {string} service
 * @param {unknown} [first]
 * @param {unknown} [second]
 * @returns {any}
 */
function ask(service, first, second) {
  try {
    return outside[service](first, second);
  } catch {
    hasFailed = true;
  }
  try {
    outside.refuse();
  } catch {
    // The stack is too full even for that. The case's exit will do it.
  }
  throw null;
}

/** @type {() => never} */
const refuse = () => /** @type {never} */ (ask("refuse"));

/** @type {Record<string, {module: {exports: unknown}, isLoaded: boolean}>} */
const ownFiles = create(null);
/** @type {object} stands for the module that Node started from */
let main;

/**
 * @param {string} file its whole path
 * @returns {unknown} what the file exports
 */
function loadOwn(file) {
  guards.isArmed = true;
  if (hasModules) return ask("evaluate", file);
  // Node does more for a file that is required in a circle, or again after it has thrown.
  if (file in ownFiles) return ownFiles[file].isLoaded ? ownFiles[file].module.exports : refuse();
  const exports = {};
  const module = guards.standIn({ exports, parent: guards.standIn({}) });
  const require = guards.standIn({ main }, (specifier) => loadOwn(ask("resolve", file, specifier)));
  ownFiles[file] = { module, isLoaded: false };
  apply(ask("ownFile", file), exports, [exports, require, module, file, ask("join", file, "..")]);
  ownFiles[file].isLoaded = true;
  return module.exports;
}

const driverProcess = {
  env: {},
  on() {},
  removeAllListeners() {},
  exit: (/** @type {number} */ status) => (hasFailed ? refuse() : ask("exit", status)),
};

/** @type {(test: string) => (value: unknown) => boolean} */
const typeTest = (test) => (value) => ask("hasType", test, value);

/** @type {Record<string, any>} what the driver's files get from require */
const driverModules = Object.assign(create(null), {
  fs: {
    readFileSync: (/** @type {number | string} */ file) => ask("read", file),
    writeFileSync: (/** @type {number} */ descriptor, /** @type {string} */ text) => ask("write", descriptor, text),
  },
  path: { join: (/** @type {string} */ folder, /** @type {string} */ name) => ask("join", folder, name) },
  util: {
    inspect: (/** @type {unknown} */ value) => ask("inspect", value),
    types: { isMap: typeTest("isMap"), isSet: typeTest("isSet"), isTypedArray: typeTest("isTypedArray") },
  },
});

/**
 * @param {string} name
 * @returns {any}
 */
function driverRequire(name) {
  if (name[0] === "/") return loadOwn(name);
  if (!(name in driverModules)) {
    const module = { exports: {} };
    ask("driverFile", name)(module.exports, driverRequire, module, driverProcess, Promise);
    driverModules[name] = module.exports;
  }
  return driverModules[name];
}

/** @type {(descriptor: number) => (...values: unknown[]) => void} */
const printer = (descriptor) => (...values) => ask("print", descriptor, values);

/**
 * @param {string} manifest in JSON
 * @param {string} folder
 */
function follow(manifest, folder) {
  // No file is named as an ES module, so that all of them come to driverRequire.
  driverRequire("./call.cjs").serve(parse(manifest), {}, folder, (/** @type {unknown} */ it) => guards.readStack(it));
}

/**
 * Furnishes the realm, and returns the function that follows its request.
 * @param {unknown} realm
 * @param {typeof import("./guards.cjs")} guarding
 * @param {import("./guards.cjs").Addition[]} additions
 * @param {boolean} isOfModules
 * @returns {typeof follow}
 */
function prepare(realm, { Guards }, additions, isOfModules) {
  outside = realm;
  hasModules = isOfModules;
  guards = new Guards(refuse);
  guards.install(additions, hasModules);
  main = guards.standIn({});
  const [log, info, debug, warn, error] = [1, 1, 1, 2, 2].map(printer);
  globalThis.console = guards.standIn({ log, info, debug, warn, error });
  return follow;
}

module.exports = { prepare };
