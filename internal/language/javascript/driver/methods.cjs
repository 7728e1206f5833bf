// Finds a method in the form that the submission gave it: a method, a getter, a setter or a field.
"use strict";

const { Mismatch, Missing } = require("./find.cjs");

/**
 * Returns an object and its prototypes, without the one that every object has.
 * @param {object} target
 * @returns {object[]}
 */
function chain(target) {
  const holders = [];
  for (let holder = target; holder && holder !== Object.prototype; holder = Object.getPrototypeOf(holder)) {
    holders.push(holder);
  }
  return holders;
}

/**
 * Looks a name up without running a getter, which might change the object.
 * @param {object[]} holders
 * @param {string} name
 * @returns {PropertyDescriptor | undefined}
 */
function lookUp(holders, name) {
  const holder = holders.find((candidate) => Object.hasOwn(candidate, name));
  return holder && Object.getOwnPropertyDescriptor(holder, name);
}

/** @type {(member: PropertyDescriptor | undefined) => boolean} */
const isMethod = (member) => typeof member?.value === "function";

/**
 * @param {any} owner
 * @param {import("./call.cjs").Callee} callee
 * @returns {import("./find.cjs").Found}
 */
function findMethod(owner, { names, reads, writes }) {
  const holders = chain(owner);
  for (const name of names) {
    const member = lookUp(holders, name);
    if (isMethod(member)) return { callee: member?.value, owner, name };
    if (member && isMethod(lookUp(holders.slice(1), name))) {
      throw new Mismatch(`The field this.${name} hides the method ${name}. Give the field another name.`);
    }
  }
  const isData = (/** @type {string} */ name) => {
    const member = lookUp(holders, name);
    return member !== undefined && !isMethod(member);
  };
  const read = reads.find(isData);
  if (read) return { callee: () => owner[read], owner, name: read };
  const written = writes.find(isData);
  if (written) return { callee: (/** @type {unknown} */ value) => (owner[written] = value), owner, name: written };
  const members = holders.flatMap((holder) => (Array.isArray(holder) ? [] : Object.getOwnPropertyNames(holder)));
  throw new Missing(members.filter((name) => !names.includes(name) && name !== "constructor").slice(0, 1000));
}

module.exports = { findMethod };
