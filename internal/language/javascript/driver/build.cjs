// Copies given/ to source/, ready to load. It parses the submission, and runs none of it.
"use strict";

const fs = require("fs");
const path = require("path");
const vm = require("vm");
/** @type {import("./run.cjs").Manifest} */
const manifest = require("./manifest.json");

const PROGRAM = path.dirname(__dirname);
const WRAPPER = ["exports", "require", "module", "__filename", "__dirname"];
const MODULE_SYNTAX = /import statement|token 'export'|import\.meta/;
const USES_COMMONJS = /\brequire\s*\(|\bmodule\.exports\b|^\s*exports\./m;
const EARLY_RETURN = /^if\s*\(require\.main\s*!==?\s*module\)\s*\{?\s*return\b/m;
const TOP_LEVEL_IMPORT = /^(?=\S)(?:(?!\/\/|=>|function).)*?\b(?:require\s*\(|from|import)\s*["'](\.[^"']*)["']/gm;

/** @typedef {{text: string, isModule: boolean, error?: Error}} Source */

/**
 * @param {() => unknown} action
 * @returns {Error | undefined}
 */
function failure(action) {
  try {
    action();
    return undefined;
  } catch (error) {
    return /** @type {Error} */ (error);
  }
}

/** @param {string} name */
const finalPath = (name) => path.join(PROGRAM, "source", name);

/**
 * A .js file is an ES module if it parses only as one.
 * @param {string} name
 * @returns {Source}
 */
function parse(name) {
  const text = fs.readFileSync(path.join(PROGRAM, "given", name), "utf8");
  const asModule = () => ({ text, isModule: true, error: failure(() => new vm.SourceTextModule(text)) });
  if (name.endsWith(".mjs")) return asModule();
  const error = failure(() => vm.compileFunction(text, WRAPPER, { filename: finalPath(name) }));
  if (error && !name.endsWith(".cjs")) {
    const source = asModule();
    if (!source.error || MODULE_SYNTAX.test(error.message)) return source;
  }
  return { text, isModule: false, error };
}

/**
 * @param {string} name
 * @param {Source} source
 * @returns {string}
 */
function describeError(name, { text, isModule, error }) {
  let report = String(error?.stack);
  if (isModule) {
    // Only Node itself can say where the error in a module is.
    const { spawnSync } = require("child_process");
    const check = spawnSync(process.execPath, ["--input-type=module", "--check"], { input: text });
    report = String(check.stderr).includes("[stdin]:")
      ? String(check.stderr).replace("[stdin]", () => finalPath(name))
      : `${finalPath(name)}\n${report}`;
  }
  return report.split(/\n {4}at /)[0];
}

/**
 * Returns the entries and the files that they are sure to load. An error in another file may never matter.
 * @param {Map<string, Source>} sources
 * @returns {Set<string>}
 */
function needed(sources) {
  const names = new Set(manifest.script ? [manifest.script] : manifest.functions.map(({ file }) => file));
  for (const name of names) {
    const code = (sources.get(name)?.text ?? "").replace(/\/\*[^]*?\*\/|`[^`]*`/g, "");
    for (const [, specifier] of code.matchAll(TOP_LEVEL_IMPORT)) {
      const stem = path.join(path.dirname(name), specifier);
      const found = [stem, `${stem}.js`, path.join(stem, "index.js")].find((candidate) => sources.has(candidate));
      if (found) names.add(found);
    }
  }
  return names;
}

/**
 * Makes a file, as it ends, show the driver the top-level names that it looks for. No line moves.
 * @param {string} name
 * @param {string} text
 * @returns {string}
 */
function exposeScope(name, text) {
  const wanted = manifest.functions
    .filter(({ file }) => file === name)
    .flatMap(({ names }) => [...names, manifest.className]);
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
  const sources = new Map(manifest.files.map((name) => [name, parse(name)]));
  for (const name of needed(sources)) {
    const source = sources.get(name);
    if (source?.error) {
      console.error(describeError(name, source));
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
