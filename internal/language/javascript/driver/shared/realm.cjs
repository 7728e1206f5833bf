// Makes the realm of one case, and serves it from outside. guards.cjs and inside.cjs run within it.
//
// No object of this realm may reach the submission. So the services return only primitives and the realm's own objects,
// and call nothing that the submission could have replaced.
"use strict";

const { writeFileSync } = require("fs");
const path = require("path");
const { format, inspect, types } = require("util");
const vm = require("vm");
const { copyOut, isPrimitive } = require("./printing.cjs");
const { refuse } = require("./refuse.cjs");
const sources = require("./sources.cjs");

// Node's own code uses these, so a change to one may have an effect in a fresh process that it lacks here.
const PROTOTYPES = new vm.Script(`({
  __proto__: null, Object: Object.prototype, Array: Array.prototype, Map: Map.prototype, Set: Set.prototype,
  Function: Function.prototype, Promise: Promise.prototype,
})`);
const REPLY = 3;
const ONE_REPLY = /^\{[^\n]*\n$/;

/** @returns {vm.Context} */
function newContext() {
  // Before Node 20.18 the global object must have another behind it, which makes global variables slower.
  const global = vm.constants?.DONT_CONTEXTIFY ?? Object.create(null);
  return vm.createContext(global, { codeGeneration: { strings: false, wasm: false } });
}

/**
 * Lists what Node adds to the language's own objects.
 * @param {vm.Context} bare
 * @returns {import("./guards.cjs").Addition[]}
 */
function listAdditions(bare) {
  return ["globalThis", "Error", "Symbol"].flatMap((owner) => {
    const whole = Reflect.get(globalThis, owner);
    const standard = new Set(vm.runInContext(`Object.getOwnPropertyNames(${owner})`, bare));
    const added = Object.getOwnPropertyNames(whole).filter((name) => !standard.has(name));
    return added.map((name) => ({ owner, name, enumerable: Object.prototype.propertyIsEnumerable.call(whole, name) }));
  });
}

/** @type {import("./guards.cjs").Addition[] | undefined} */
let additions;
const manifestText = JSON.stringify(sources.manifest);

/** @type {(value: unknown) => string} */
const asText = (value) => (typeof value === "string" ? value : refuse());

/**
 * Lists all that some objects hold, without running a getter.
 * @param {object[]} objects
 * @returns {unknown[]}
 */
function contentsOf(objects) {
  const contents = [];
  for (const object of objects) {
    contents.push(Object.getPrototypeOf(object));
    for (const name of Reflect.ownKeys(object)) {
      const property = Object.getOwnPropertyDescriptor(object, name);
      contents.push(name, property?.value ?? property?.get, property?.set);
    }
  }
  return contents;
}

/** Its public methods, other than start and checkEnd, are the services that inside.cjs calls. */
class Realm {
  #context = newContext();
  /** @type {import("./printing.cjs").Prototypes} */
  #prototypes = PROTOTYPES.runInContext(this.#context);
  /** @type {unknown[]} what the prototypes held before the submission ran */
  #contents = [];
  /** @type {Map<string, vm.Module>} */
  #modules = new Map();
  #request = "";
  #hasEnded = false;

  /**
   * Begins to follow a request. The rest happens in promise jobs.
   * @param {string} request
   */
  async start(request) {
    this.#request = request;
    additions ??= listAdditions(this.#context);
    const hasModules = sources.hasModules();
    if (hasModules) this.#modules = await sources.linkModules(this.#context);
    const { prepare } = this.#load("shared/inside.cjs");
    const follow = prepare(this, this.#load("shared/guards.cjs"), additions, hasModules);
    this.#contents = contentsOf(Object.values(this.#prototypes));
    follow(manifestText, sources.SOURCE);
  }

  /** Ends the process unless the case came to its end as it would have alone. */
  checkEnd() {
    if (!this.#hasEnded) process.exit(1); // it awaits a promise that nothing will settle
    this.#checkPrototypes();
  }

  /** @type {(name: string) => any} */
  #load(name) {
    const loaded = Object.create(null);
    this.driverFile(name)(undefined, undefined, loaded, undefined, this.#prototypes.Promise.constructor);
    return loaded.exports;
  }

  #checkPrototypes() {
    const now = contentsOf(Object.values(this.#prototypes));
    if (now.length !== this.#contents.length || now.some((part, i) => part !== this.#contents[i])) refuse();
  }

  /** @type {(value: unknown, copies?: Map<object, object>) => unknown} */
  #printable(value, copies) {
    if (!isPrimitive(value)) this.#checkPrototypes();
    return copyOut(value, this.#prototypes, copies);
  }

  refuse() {
    refuse();
  }

  /** @param {number} status */
  exit(status) {
    if (status !== 0) process.exit(1);
    this.#hasEnded = true;
  }

  /** @type {(file: number | string) => string} */
  read(file) {
    return typeof file === "number" ? this.#request : sources.textOf(asText(file));
  }

  /** @type {(descriptor: number, text: string) => void} */
  write(descriptor, text) {
    // A fresh process is gone by the time that a leftover promise job would print.
    if (this.#hasEnded) refuse();
    // A submission can change what the driver calls to write a reply. It must not make that look like a case's end.
    if (descriptor === REPLY && !ONE_REPLY.test(asText(text))) refuse();
    writeFileSync(descriptor, asText(text));
  }

  /** @type {(descriptor: number, values: unknown[]) => void} */
  print(descriptor, values) {
    const copies = new Map();
    const printable = [];
    for (let i = 0; i < values.length; i++) printable.push(this.#printable(values[i], copies));
    this.write(descriptor, `${format(...printable)}\n`);
  }

  /** @type {(value: unknown) => string} */
  inspect(value) {
    return inspect(this.#printable(value));
  }

  /** @type {(test: "isMap" | "isSet" | "isTypedArray", value: unknown) => boolean} */
  hasType(test, value) {
    return types[test](value);
  }

  /** @type {(folder: string, name: string) => string} */
  join(folder, name) {
    return path.join(asText(folder), asText(name));
  }

  /** @type {(from: string, specifier: string) => string} */
  resolve(from, specifier) {
    return sources.resolve(from, asText(specifier));
  }

  /** @type {(name: string) => Function} */
  driverFile(name) {
    return sources.driverScript(name).runInContext(this.#context);
  }

  /** @type {(file: string) => Function} */
  ownFile(file) {
    return sources.ownScript(asText(file)).runInContext(this.#context);
  }

  /**
   * Runs an ES module and returns its exports. It has no top-level await, so that takes no promise job.
   * @type {(file: string) => object}
   */
  evaluate(file) {
    const entry = this.#modules.get(file) ?? refuse();
    entry.evaluate();
    // import() would call an export named then.
    return entry.status === "evaluated" && !("then" in entry.namespace) ? entry.namespace : refuse();
  }
}

module.exports = { Realm };
