// Copies what a submission prints out of its realm. Node's formatting calls hooks and hands them objects of this realm,
// so it must never see the submission's own.
"use strict";

const { types } = require("util");
const { refuse } = require("./refuse.cjs");

/** @typedef {Record<string, object>} Prototypes those of a realm's classes, by name */

const { isMap, isProxy, isSet } = types;
// These tell a Date or an Error, for instance, whatever its prototype. No realm has the keys of the module crypto.
const SPECIAL_KINDS = Object.keys(types).filter((name) => !name.includes("Key"));

/** @type {(value: unknown) => boolean} */
const isPrimitive = (value) => Object(value) !== value;

/**
 * @param {object} value
 * @param {Prototypes} prototypes
 * @returns {any}
 */
function emptyLike(value, prototypes) {
  if (isProxy(value) || typeof value === "function") refuse();
  const prototype = Object.getPrototypeOf(value);
  if (Array.isArray(value)) return prototype === prototypes.Array ? [] : refuse();
  if (isMap(value)) return prototype === prototypes.Map ? new Map() : refuse();
  if (isSet(value)) return prototype === prototypes.Set ? new Set() : refuse();
  const isPlain = prototype === prototypes.Object && !SPECIAL_KINDS.some((test) => Reflect.get(types, test)(value));
  return isPlain ? {} : refuse();
}

/**
 * Copies arrays, Maps, Sets and plain objects, without running any of the submission's code. It refuses other objects.
 * @param {any} value
 * @param {Prototypes} prototypes
 * @param {Map<object, object>} copies
 * @returns {any}
 */
function copyOut(value, prototypes, copies = new Map()) {
  if (isPrimitive(value)) return value;
  if (copies.has(value)) return copies.get(value);
  const copy = emptyLike(value, prototypes);
  copies.set(value, copy);
  const inner = (/** @type {unknown} */ part) => copyOut(part, prototypes, copies);
  if (isMap(value)) Map.prototype.forEach.call(value, (item, key) => copy.set(inner(key), inner(item)));
  if (isSet(value)) Set.prototype.forEach.call(value, (item) => copy.add(inner(item)));
  for (const name of Reflect.ownKeys(value)) {
    const property = Object.getOwnPropertyDescriptor(value, name);
    if (typeof name === "symbol" || !property || !("value" in property)) refuse();
    Object.defineProperty(copy, name, { ...property, value: inner(property.value) });
  }
  return copy;
}

module.exports = { copyOut, isPrimitive };
