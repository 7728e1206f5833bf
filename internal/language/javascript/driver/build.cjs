// Copies given/ to source/, ready to load. It parses the submission, and runs none of it.
"use strict";

const fs = require("fs");
const path = require("path");
const vm = require("vm");
const { USES_COMMONJS, describeError, failure, needed, parse } = require("./syntax.cjs");
/** @type {import("./run.cjs").Manifest} */
const manifest = require("./manifest.json");

const PROGRAM = path.dirname(__dirname);
const EARLY_RETURN = /^if\s*\(require\.main\s*!==?\s*module\)\s*\{?\s*return\b/m;

/** @typedef {import("./syntax.cjs").Source} Source */

/** @param {string} name */
const finalPath = (name) => path.join(PROGRAM, "source", name);

/**
 * Makes a file, as it ends, show the driver the top-level names that it looks for. No line moves.
 * @param {string} name
 * @param {string} text
 * @returns {string}
 */
function exposeScope(name, text) {
  const wanted = manifest.definitions
    .filter(({ file }) => file === name)
    .flatMap(({ names }) => [...names, manifest.className])
    .concat(manifest.nodes);
  const isVariable = (/** @type {string} */ word) =>
    !failure(() => new vm.Script(`"use strict"; async () => { let ${word} = 0; }`));
  const getters = wanted.filter(isVariable).map((word) => `${word}: () => ${word}`);
  const handOver = `globalThis.__judgeScope?.(${JSON.stringify(name)}, {${getters}})`;
  return wanted.length ? `${text.replace(EARLY_RETURN, (guard) => `${guard} ${handOver}`)}\n;${handOver};\n` : text;
}

/**
 * Where the two kinds of .js file share a folder, Node is left to tell them apart, as it can from 20.19.
 * @param {Source[]} scripts
 * @returns {{type?: string}}
 */
function packageOf(scripts) {
  if (!scripts.some(({ isModule }) => isModule)) return { type: "commonjs" };
  return scripts.some(({ isModule, text }) => !isModule && USES_COMMONJS.test(text)) ? {} : { type: "module" };
}

/**
 * @param {string} name
 * @param {string} text
 */
function write(name, text) {
  const target = path.join("out", name);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.writeFileSync(target, text);
}

function main() {
  const read = (/** @type {string} */ name) => fs.readFileSync(path.join(PROGRAM, "given", name), "utf8");
  const sources = new Map(manifest.files.map((name) => [name, parse(finalPath(name), read(name))]));
  const entries = manifest.script ? [manifest.script] : manifest.definitions.map(({ file }) => file);
  for (const name of needed(entries, sources)) {
    const source = sources.get(name);
    if (source?.error) {
      console.error(describeError(finalPath(name), source));
      process.exitCode = 1;
      return;
    }
  }
  /** @type {Map<string, Source[]>} */
  const folders = new Map();
  for (const [name, source] of sources) {
    write(`source/${name}`, exposeScope(name, source.text));
    const scripts = folders.get(path.dirname(name)) ?? [];
    if (name.endsWith(".js")) scripts.push(source);
    folders.set(path.dirname(name), scripts);
  }
  for (const [folder, scripts] of folders) write(`source/${folder}/package.json`, JSON.stringify(packageOf(scripts)));
  /** @type {Record<string, string>} the file to load for each ES module */
  const modules = {};
  for (const [name, { isModule, text }] of sources) {
    if (!isModule) continue;
    const unmarked = name.endsWith(".js") && !packageOf(folders.get(path.dirname(name)) ?? []).type;
    // An older Node can still start from a copy that has the right suffix.
    modules[name] = unmarked && !Reflect.get(process.features, "require_module") ? `${name}.mjs` : name;
    if (modules[name] !== name) write(`source/${modules[name]}`, exposeScope(name, text));
  }
  write("judge_driver/modules.json", JSON.stringify(modules));
}

main();
