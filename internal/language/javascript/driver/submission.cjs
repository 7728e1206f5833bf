// Loads the files of a submission, and finds its functions and classes in them.
"use strict";

const { readFileSync } = require("fs");
const path = require("path");
const { Missing, definedNames, find, findClass, watchScopes } = require("./find.cjs");

class Submission {
  /**
   * Must come before any file is loaded.
   * @param {import("./run.cjs").Manifest} manifest
   * @param {Record<string, string>} modules
   * @param {string} folder
   */
  constructor(manifest, modules, folder) {
    this.manifest = manifest;
    this.modules = modules;
    this.folder = folder;
    this.scopeOf = watchScopes(manifest);
    /** @type {Map<string, any>} what each file exports */
    this.exported = new Map();
    /** @type {Map<Function, unknown>} the one object of the class that the functions may be methods of */
    this.owners = new Map();
  }

  /** @param {string} file */
  pathOf(file) {
    return path.join(this.folder, this.modules[file] ?? file);
  }

  /** @param {number} definition */
  async load(definition) {
    const { file } = this.manifest.definitions[definition];
    if (this.exported.has(file)) return;
    const name = this.pathOf(file);
    const exported = file in this.modules ? await import(require("url").pathToFileURL(name).href) : require(name);
    this.exported.set(file, exported);
  }

  /**
   * @param {number} definition
   * @returns {import("./find.cjs").Found | undefined}
   */
  findClass(definition) {
    const { file, names } = this.manifest.definitions[definition];
    return findClass(this.exported.get(file), this.scopeOf(file), names, this.manifest.definitions.length === 1);
  }

  /**
   * @param {number} definition
   * @param {boolean} isClass
   * @returns {import("./find.cjs").Found}
   */
  need(definition, isClass) {
    const { file, names } = this.manifest.definitions[definition];
    const exported = this.exported.get(file);
    const found = isClass
      ? this.findClass(definition)
      : find(exported, this.scopeOf(file), names, this.manifest, this.owners);
    if (!found) throw new Missing(definedNames(readFileSync(this.pathOf(file), "utf8"), exported, names));
    return found;
  }

  /**
   * Returns the submission's own class of node, preferring the one in the file of a definition.
   * @param {number} definition
   * @param {string} name
   * @returns {Function | undefined}
   */
  findNode(definition, name) {
    const files = [this.manifest.definitions[definition].file, ...this.manifest.files];
    return files.map((file) => this.scopeOf(file)(name)).find((found) => typeof found === "function");
  }
}

module.exports = { Submission };
