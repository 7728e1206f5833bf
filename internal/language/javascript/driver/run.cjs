// Runs one case: a script, or a call of one function.
"use strict";

const path = require("path");
const { writeAtOnce } = require("./output.cjs");

/**
 * @typedef {{file: string, names: string[], needsArguments: boolean}} Target
 * @typedef {{files: string[], script: string, functions: Target[], className: string, ignorePrompts: boolean}} Manifest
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
