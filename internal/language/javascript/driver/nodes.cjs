// Supplies ListNode and TreeNode, and builds linked lists and trees of those or of the submission's own.
"use strict";

const { Mismatch, construct } = require("./find.cjs");

class ListNode {
  /**
   * @param {unknown} val
   * @param {ListNode | null} next
   */
  constructor(val = 0, next = null) {
    this.val = val;
    this.next = next;
  }
}

class TreeNode {
  /**
   * @param {unknown} val
   * @param {TreeNode | null} left
   * @param {TreeNode | null} right
   */
  constructor(val = 0, left = null, right = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  }
}

/** @type {Record<string, Function>} */
const SUPPLIED = { ListNode, TreeNode };

/**
 * Makes some of the classes global, so that every file has them and any file can define its own.
 * @param {string[]} names
 */
function supply(names) {
  for (const name of names) Reflect.set(globalThis, name, SUPPLIED[name]);
}

/**
 * The links are assigned afterwards, since the constructor of a submission's own class may take other things.
 * @param {Function} Class
 * @param {Record<string, unknown>} fields val, and then the links
 * @returns {unknown}
 */
function makeNode(Class, fields) {
  const node = construct(Class, [fields.val]);
  if (!("val" in node) && Object.values(node).includes(fields.val)) {
    throw new Mismatch(`Your ${Class.name} must keep its value in a field called val.`);
  }
  for (const name in fields) {
    if (!Reflect.set(node, name, fields[name])) return construct(Class, Object.values(fields)); // it cannot change
  }
  return node;
}

/**
 * @param {Function} Class
 * @param {unknown[]} values
 * @returns {unknown}
 */
function buildList(Class, values) {
  return values.reduceRight((next, val) => makeNode(Class, { val, next }), null);
}

/**
 * Builds a tree from its last node up. The children of the nth node are in places 2n - 1 and 2n.
 * @param {Function} Class
 * @param {unknown[]} places
 * @returns {unknown}
 */
function buildTree(Class, places) {
  let count = places.filter((val) => val !== null).length;
  const nodes = new Array(2 * count + 1).fill(null);
  for (let place = places.length - 1; place >= 0; place--) {
    if (places[place] === null) continue;
    nodes[place] = makeNode(Class, { val: places[place], left: nodes[2 * count - 1], right: nodes[2 * count] });
    count--;
  }
  return nodes[0];
}

module.exports = { SUPPLIED, buildList, buildTree, supply };
