// Runs one case: a program, or the calls of a problem with functions or classes.
"use strict";

const path = require("path");
const { writeAtOnce } = require("./output.cjs");

/**
 * @typedef {object} Manifest as plan.go describes it
 * @property {string[]} files
 * @property {string} script
 * @property {{file: string, names: string[]}[]} definitions
 * @property {string} className
 * @property {string[]} nodes
 * @property {boolean} ignorePrompts
 */

/** @type {Manifest} */
const manifest = require("./manifest.json");
/** @type {Record<string, string>} */
const modules = require("./modules.json");
const SOURCE = path.join(__dirname, "..", "source");

function dropPrompts() {
  for (const { Interface } of [require("readline"), require("readline/promises")]) {
    /** @type {any} */
    const prototype = Interface.prototype;
    const { question, prompt } = prototype;
    /** @type {(query: string, ...rest: unknown[]) => unknown} */
    prototype.question = function (_query, ...rest) {
      return question.call(this, "", ...rest);
    };
    /** @type {(...args: unknown[]) => void} */
    prototype.prompt = function (...args) {
      this.setPrompt("");
      prompt.apply(this, args);
    };
  }
}

writeAtOnce("stdout");
writeAtOnce("stderr");
if (manifest.ignorePrompts) dropPrompts();
if (manifest.script) {
  process.argv[1] = path.join(SOURCE, modules[manifest.script] ?? manifest.script);
  require("module").runMain(process.argv[1]);
} else {
  require("./call.cjs").serve(manifest, modules, SOURCE);
}
