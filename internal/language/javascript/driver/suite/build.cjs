// Checks that the files of a submission parse, in the module style in which a suite will load them.
"use strict";

const fs = require("fs");
const path = require("path");
const { USES_COMMONJS, describeError, needed, parse, parseModule } = require("../syntax.cjs");
/** @type {import("./run.cjs").Manifest} */
const manifest = require("../manifest.json");

const FILES = path.join(__dirname, "..", "..", "work");
const COMMENT = /\/\*[^]*?\*\/|(?:^|\s)\/\/.*/gm;

/** Reports whether this Node tells the style of a .js file from its text, where no package.json declares one. */
function detectsStyle() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  return major > 22 || (major === 22 && minor >= 7) || (major === 20 && minor >= 19);
}

/**
 * Says why a student's file cannot be loaded, or returns "".
 * @param {string} name
 * @param {string} text
 * @returns {string}
 */
function findFault(name, text) {
  const file = path.join(FILES, name);
  const style = manifest.submitted[name] || (detectsStyle() ? "any" : "commonjs");
  // With the suffix .js, the text alone decides how the file is parsed.
  const written = parse("file.js", text);
  if (style === "commonjs" && written.isModule) {
    return `${file} is written as an ES module, but the tests load it as CommonJS.\n` +
      "Use require() in place of import, and module.exports = { … } in place of export.";
  }
  if (style === "module" && !written.isModule && USES_COMMONJS.test(text.replace(COMMENT, ""))) {
    return `${file} is written as CommonJS, but the tests load it as an ES module.\n` +
      "Use import in place of require(), and export in place of module.exports.";
  }
  const source = style === "module" ? parseModule(text) : parse(file, text);
  return source.error ? describeError(file, source) : "";
}

function main() {
  const sources = new Map();
  for (const name of [...manifest.supplied, ...Object.keys(manifest.submitted)]) {
    sources.set(name, { text: fs.readFileSync(path.join(FILES, name), "utf8") });
  }
  for (const name of needed(manifest.entries, sources)) {
    const fault = Object.hasOwn(manifest.submitted, name) ? findFault(name, sources.get(name).text) : "";
    if (fault) {
      console.error(fault);
      process.exitCode = 1;
      return;
    }
  }
}

main();
