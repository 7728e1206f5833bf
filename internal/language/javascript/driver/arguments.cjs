// Reads arguments from the Plain dialect.
"use strict";

/** @typedef {import("./values.cjs").Type} Type */

/**
 * Gives the parts of an argument that depend on the submission or on earlier calls.
 * @typedef {object} Context
 * @property {(name: string) => unknown} object
 * @property {(values: unknown[]) => unknown} list
 * @property {(places: unknown[]) => unknown} tree
 */

/**
 * Converts in place. An integer that needs a BigInt, and a float that JSON lacks, come as strings.
 * @param {any} value
 * @param {Type} type
 * @param {Context} context
 * @returns {any}
 */
function decode(value, type, context) {
  switch (type[0]) {
    case "int":
      return typeof value === "string" ? BigInt(value) : value;
    case "bigint":
      return BigInt(value);
    case "float":
      return Number(value);
    case "optional":
      return value === null ? null : decode(value, type[1], context);
    case "tuple":
      for (let i = 0; i < value.length; i++) value[i] = decode(value[i], type[i + 1], context);
      return value;
    case "list":
    case "sequence":
      for (let i = 0; i < value.length; i++) value[i] = decode(value[i], type[1], context);
      return value;
    case "set":
      return new Set(decode(value, ["list", type[1]], context));
    case "map":
      return new Map(decode(value, ["list", ["tuple", type[1], type[2]]], context));
    case "record":
      for (const [[name], field] of type.slice(2)) value[name] = decode(value[name], field, context);
      return value;
    case "linked":
      return context.list(decode(value, ["list", type[1]], context));
    case "tree":
      return context.tree(decode(value, ["list", ["optional", type[1]]], context));
    case "object":
      return context.object(value);
    default:
      return value;
  }
}

module.exports = { decode };
