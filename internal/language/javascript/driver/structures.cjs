// Writes the values that only their declared type explains: nodes, records and iterables.
// What has no end is reported as internal/problem/value/broken.go describes.
"use strict";

const { encode, encodeItems, isPlain, other } = require("./values.cjs");

/** @typedef {import("./values.cjs").Type} Type */

const SHOWN_OF_ENDLESS = 20;
const { stringify } = JSON;

/** @type {(value: unknown) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null;

/** @type {(value: unknown) => boolean} */
const isNothing = (value) => value === null || value === undefined;

/** @type {(kind: string, items: string, at: number | undefined) => string} */
const broken = (kind, items, at) => `{"broken":"${kind}","items":${items},"at":${at}}`;

/** @type {(node: any) => boolean} */
const isNode = (node) => isObject(node) && "val" in node;

/**
 * @param {unknown} found
 * @param {unknown} whole
 * @param {string} name
 * @returns {string}
 */
function notANode(found, whole, name) {
  if (found !== whole) return other(`${name} that links to something with no val`);
  const isCollection = Array.isArray(found) || !isObject(found);
  return isCollection ? encode(found, [""]) : other("object without the field val");
}

/** @type {(head: any, type: Type) => string} */
function encodeList(head, type) {
  const values = [];
  const indexOf = new Map();
  for (let node = head; !isNothing(node); node = node.next) {
    if (indexOf.has(node)) return broken("cycle", encodeItems(values, type, []), indexOf.get(node));
    if (!isNode(node)) return notANode(node, head, "ListNode");
    indexOf.set(node, values.length);
    values.push(node.val);
  }
  return `{"linked":${encodeItems(values, type, [])}}`;
}

/** @type {(root: any, type: Type) => string} */
function encodeTree(root, type) {
  const items = [];
  const placeOf = new Map();
  const queue = [root];
  for (const node of queue) {
    if (isNothing(node)) {
      items.push("null");
      continue;
    }
    if (placeOf.has(node)) return broken("shared", `[${items}]`, placeOf.get(node));
    if (!isNode(node)) return notANode(node, root, "TreeNode");
    placeOf.set(node, items.length);
    // A null would be read as a node that is not there.
    const item = encode(node.val, type[1]);
    items.push(item === "null" ? other("null", "null") : item);
    queue.push(node.left, node.right);
  }
  while (items.at(-1) === "null") items.pop();
  return `{"tree":[${items}]}`;
}

/**
 * Takes any object that has the fields. The judge names one that is missing, or that a plain object has besides.
 * @type {(record: any, type: Type) => string}
 */
function encodeRecord(record, type) {
  if (!isObject(record) || Array.isArray(record)) return encode(record, [""]);
  const extra = new Set(isPlain(record) ? Object.keys(record) : []);
  const entries = [];
  for (const [names, fieldType] of type.slice(2)) {
    const name = names.find((/** @type {string} */ spelling) => spelling in record);
    if (name !== undefined) entries.push(`[${stringify(names[0])},${encode(record[name], fieldType)}]`);
    extra.delete(name);
  }
  if (entries.length === 0 && !isPlain(record)) return encode(record, [""]);
  for (const name of extra) entries.push(`[${stringify(name)},null]`);
  return `{"map":[${entries}]}`;
}

/**
 * @param {any} iterable
 * @param {Type} type
 * @param {number} mostItems
 * @returns {string}
 */
function encodeIterable(iterable, type, mostItems) {
  if (typeof iterable?.[Symbol.iterator] !== "function") {
    // An iterator that was written by hand need not be iterable itself.
    if (typeof iterable?.next !== "function" || iterable[Symbol.asyncIterator]) return encode(iterable, [""]);
    return encodeIterable({ [Symbol.iterator]: () => iterable }, type, mostItems);
  }
  const items = [];
  for (const item of iterable) {
    if (items.length === mostItems) {
      return broken("endless", encodeItems(items.slice(0, SHOWN_OF_ENDLESS), type, []), mostItems);
    }
    items.push(item);
  }
  return encodeItems(items, type, []);
}

module.exports = { encodeIterable, ENCODERS: { linked: encodeList, tree: encodeTree, record: encodeRecord } };
