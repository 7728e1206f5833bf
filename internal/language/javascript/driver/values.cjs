// Writes results in the Tagged dialect.
"use strict";

const { isMap, isSet, isTypedArray } = require("util").types;

/** @typedef {[kind: string, ...args: any[]]} Type */

/** @type {Type} */
const UNKNOWN = [""];
const STRUCTURES = new Set(["linked", "tree", "record"]);
const MAX_DEPTH = 100;
// A BigInt beyond this is no float either, and is slow to write.
const MAX_BIGINT = 2n ** 1024n;
const INTEGER = /^(0|-?[1-9]\d*)$/;
const { stringify } = JSON;
const { isSafeInteger } = Number;
const { isArray } = Array;

/** @type {(name: string, text?: string) => string} */
const other = (name, text = `<${name}>`) => stringify({ other: name, text });

/** @type {(object: object) => boolean} */
const isPlain = (object) => [null, Object.prototype].includes(Object.getPrototypeOf(object));

/**
 * @param {number} number
 * @param {string} kind
 * @returns {string}
 */
function encodeNumber(number, kind) {
  if (isSafeInteger(number)) return kind === "float" && Object.is(number, -0) ? "-0.0" : `${number}`;
  const isWhole = kind === "int" || kind === "bigint";
  if (isWhole && Number.isInteger(number)) {
    return other("number too large to be exact (use a BigInt)", `${number}`);
  }
  if (isWhole && Number.isNaN(number)) return other("NaN", "NaN");
  if (!Number.isFinite(number)) return `{"float":"${number}"}`;
  return Number.isInteger(number) ? number.toExponential() : `${number}`;
}

/**
 * @param {ArrayLike<unknown>} items
 * @param {Type} type of the collection
 * @param {object[]} parents
 * @returns {string}
 */
function encodeItems(items, type, parents) {
  const isTuple = type[0] === "tuple";
  const itemType = type[1] ?? UNKNOWN;
  if (!isTuple && itemType[0] === "int") {
    let safe = 0;
    while (safe < items.length && isSafeInteger(items[safe])) safe++;
    if (safe === items.length && isArray(items) && !("toJSON" in items)) return stringify(items);
  }
  // Joining in batches keeps a million small strings from being alive at once.
  const batches = [];
  for (let start = 0; start < items.length; start += 4096) {
    const parts = [];
    for (let i = start; i < items.length && i < start + 4096; i++) {
      parts.push(encode(items[i], isTuple ? type[i + 1] ?? UNKNOWN : itemType, parents));
    }
    batches.push(parts.join(","));
  }
  return `[${batches.join(",")}]`;
}

/**
 * @param {Iterable<[unknown, unknown]>} entries
 * @param {Type} type
 * @param {object[]} parents
 * @returns {string}
 */
function encodeEntries(entries, type, parents) {
  const [, keyType, valueType] = type[0] === "map" ? type : ["map", UNKNOWN, UNKNOWN];
  const parts = [];
  for (const [key, value] of entries) {
    parts.push(`[${encode(key, keyType, parents)},${encode(value, valueType, parents)}]`);
  }
  return `{"map":[${parts.join(",")}]}`;
}

/**
 * @param {any} value
 * @param {Type} type
 * @param {object[]} parents
 * @returns {string}
 */
function encodeObject(value, type, parents) {
  if (isArray(value) || isTypedArray(value)) {
    const items = encodeItems(value, type, parents);
    return type[0] === "tuple" ? `{"tuple":${items}}` : items;
  }
  if (isSet(value)) return `{"set":${encodeItems([...value], type, parents)}}`;
  if (isMap(value)) return encodeEntries(value, type, parents);
  const keyKind = type[0] === "map" && type[1][0];
  if (isPlain(value) && (keyKind === "string" || keyKind === "int")) {
    /** @type {[unknown, unknown][]} */
    const entries = Object.entries(value);
    for (const entry of keyKind === "int" ? entries : []) {
      if (INTEGER.test(`${entry[0]}`)) entry[0] = BigInt(`${entry[0]}`);
    }
    return encodeEntries(entries, type, parents);
  }
  if (isPlain(value)) return other("plain object");
  return other(`${value[Symbol.toStringTag] || Object.getPrototypeOf(value).constructor?.name || "unnamed"} object`);
}

/** @type {typeof import("./structures.cjs") | undefined} */
let structures;

/** @type {(value: unknown, type: Type) => string} */
function encodeStructure(value, type) {
  // It is loaded this late because it needs this module, and most problems do not need it.
  structures ??= require("./structures.cjs");
  return Reflect.get(structures.ENCODERS, type[0])(value, type);
}

/**
 * Writes a value as what it is. The declared type only settles what JavaScript
 * leaves open: a tuple or a list, an int or a float, an object or a map.
 * @param {unknown} value
 * @param {Type} type
 * @param {object[]} parents
 * @returns {string}
 */
function encode(value, type, parents = []) {
  if (value === null || (value === undefined && type[0] === "optional")) return "null";
  if (type[0] === "optional") type = type[1];
  if (STRUCTURES.has(type[0])) return encodeStructure(value, type);
  switch (typeof value) {
    case "number":
      return encodeNumber(value, type[0]);
    case "bigint":
      if (type[0] === "bigint") return `${value}`;
      return -MAX_BIGINT < value && value < MAX_BIGINT ? `${value}` : other("number beyond 64 bits");
    case "string":
    case "boolean":
      return stringify(value);
    case "undefined":
      return other("undefined value", "undefined");
    case "object":
      break;
    default:
      return other(typeof value);
  }
  if (parents.includes(value)) return other(`${isArray(value) ? "array" : "object"} that holds itself`);
  if (parents.length > MAX_DEPTH) return other("collection that is nested too deeply");
  parents.push(value);
  const text = encodeObject(value, type, parents);
  parents.pop();
  return text;
}

module.exports = { encode, encodeItems, isPlain, other };
