// Follows a script: the one call of a case, or its steps. It reads that from file descriptor 4, as request.go
// writes it, and answers each call on 3, as internal/language/driver.go describes.
//
// This file and those that it loads also run in the realms of shared/. There they have only the parts of Node that
// shared/inside.cjs gives them.
"use strict";

const { readFileSync, writeFileSync } = require("fs");
const { decode } = require("./arguments.cjs");
const { Mismatch, Missing, construct, isClass } = require("./find.cjs");
const { Submission } = require("./submission.cjs");
const { encode } = require("./values.cjs");

/**
 * @typedef {import("./values.cjs").Type} Type
 * @typedef {import("./find.cjs").Found} Found
 * @typedef {(thrown: any) => unknown} StackReader
 * @typedef {[callee: number, object: string, makes: string, args: unknown[]]} Call
 */

/**
 * @typedef {object} Callee as request.go describes it
 * @property {"function" | "constructor" | "method"} kind
 * @property {number} definition
 * @property {number} madeClass
 * @property {string[]} names
 * @property {string[]} reads
 * @property {string[]} writes
 * @property {boolean} needsArguments
 * @property {Type[]} params
 * @property {Type} returns
 * @property {string[]} changed
 */

const REPLY = 3;
const REQUEST = 4;
// A whole trace is slow to make, and steps may expect any number of errors.
const FULL_TRACES = 200;
// Thrown where a call needs an object that an earlier one failed to make.
const NEVER_MADE = Symbol("never made");
// A result of undefined stands for null in these types.
const NULLABLE = ["optional", "linked", "tree"];
const { stringify } = JSON;
const exit = process.exit.bind(process);

/**
 * Returns a function that loads a module when it is first called. Each module costs every case some time.
 * @param {string} name
 * @returns {() => any}
 */
function lazily(name) {
  /** @type {unknown} */
  let loaded;
  return () => (loaded ??= require(name));
}

const methods = lazily("./methods.cjs");
const nodes = lazily("./nodes.cjs");
const structures = lazily("./structures.cjs");

/** Waits for the writes that a call began and did not await, as Node does before it ends. */
async function finishFiles() {
  const { setTimeout: sleep } = require("timers/promises");
  do {
    await sleep(1);
  } while (process.getActiveResourcesInfo().some((kind) => kind.startsWith("FSReq")));
}

/**
 * @param {unknown} report
 * @returns {never}
 */
function crash(report) {
  writeFileSync(2, `${typeof report === "string" ? report : require("util").inspect(report)}\n`);
  process.removeAllListeners("exit");
  return exit(1);
}

/**
 * Any value can be thrown. A string is its own message.
 * @param {any} thrown
 * @param {StackReader | undefined} readStack
 * @returns {string}
 */
function errorReply(thrown, readStack) {
  if (thrown instanceof RangeError && thrown.message === "Array buffer allocation failed") crash(thrown);
  const text = thrown?.message ?? thrown;
  const message = typeof text === "string" ? text : require("util").inspect(text);
  const stack = readStack?.(thrown);
  const trace = typeof stack === "string" ? stack : `Uncaught ${message}`;
  return stringify({ error: { types: [], message, trace } });
}

/**
 * Says why a function cannot take a call. Other numbers of parameters may well be
 * right: an extra one can be optional, and one that is left out can be redundant.
 * @param {Found} found
 * @param {boolean} needsArguments
 * @returns {string}
 */
function misfit({ callee, name }, needsArguments) {
  const source = Function.prototype.toString.call(callee);
  if (/^class\s+[\w${]|^class\{/.test(source)) return `Found the class ${name}, which is not a function.`;
  const takesNothing = /^[\w$\s]*\(\s*\)/.test(source) && !/\barguments\b|\beval\b|\[native code\]/.test(source);
  return takesNothing && needsArguments ? `Found ${name}(), which takes no arguments.` : "";
}

/** The state of a case, from one call to the next. */
class Script {
  /**
   * @param {Submission} submission
   * @param {{marker: string, mostItems: number, callees: Callee[]}} header
   * @param {StackReader} readStack
   */
  constructor(submission, header, readStack) {
    this.readStack = readStack;
    this.submission = submission;
    this.header = header;
    this.contexts = header.callees.map((callee) => this.contextOf(callee));
    /** @type {Map<string, unknown>} */
    this.objects = new Map();
    /** @type {Map<Callee, Found>} the functions and the classes */
    this.found = new Map();
    /** @type {Set<Callee>} */
    this.checked = new Set();
    this.errors = 0;
  }

  /** @param {string} name */
  object(name) {
    if (!this.objects.has(name)) throw NEVER_MADE;
    return this.objects.get(name);
  }

  /**
   * @param {Callee} callee
   * @returns {import("./arguments.cjs").Context}
   */
  contextOf({ definition }) {
    /** @type {Record<string, Function>} */
    const classes = {};
    const classOf = (/** @type {string} */ name) =>
      (classes[name] ??= this.submission.findNode(definition, name) ?? nodes().SUPPLIED[name]);
    return {
      object: (name) => this.object(name),
      list: (values) => nodes().buildList(classOf("ListNode"), values),
      tree: (places) => nodes().buildTree(classOf("TreeNode"), places),
    };
  }

  /**
   * @param {Callee} callee
   * @param {string} object
   * @returns {Found}
   */
  find(callee, object) {
    if (callee.kind === "method") return methods().findMethod(this.object(object), callee);
    const found = this.found.get(callee) ?? this.submission.need(callee.definition, callee.kind === "constructor");
    this.found.set(callee, found);
    return found;
  }

  /**
   * Looks at the parameters of a function or a method, before its first call.
   * @param {Callee} callee
   * @param {Found} found
   */
  check(callee, found) {
    if (callee.kind === "constructor" || this.checked.has(callee)) return;
    this.checked.add(callee);
    const reason = misfit(found, callee.needsArguments);
    if (reason) throw new Mismatch(reason);
    const count = found.callee.length;
    const filled = callee.params.length;
    if (count > filled) {
      writeFileSync(2, `Note: ${found.name} has ${count} parameters, and the call fills only ${filled}.\n`);
    }
  }

  /**
   * @param {Callee} callee
   * @param {unknown} result
   */
  isMade(callee, result) {
    if (typeof result !== "object" || result === null) return false;
    const maker = this.submission.findClass(callee.madeClass)?.callee;
    if (callee.kind === "constructor" || (maker?.prototype && result instanceof maker)) return true;
    // A function may make its objects in any way, so there is no telling which are its own.
    return !isClass(maker) && !Array.isArray(result);
  }

  /**
   * @param {Callee} callee
   * @param {string} makes
   * @param {unknown} result
   * @returns {string}
   */
  describeResult(callee, makes, result) {
    const [kind] = callee.returns;
    if (makes && this.isMade(callee, result)) {
      this.objects.set(makes, result);
      return '"made":true';
    }
    const isUnused = kind === "" && callee.kind === "method";
    if (isUnused || (result === undefined && !NULLABLE.includes(kind))) return '"void":true';
    if (kind === "iterable") {
      return `"return":${structures().encodeIterable(result, callee.returns, this.header.mostItems)}`;
    }
    return `"return":${encode(result, makes ? [""] : callee.returns)}`;
  }

  /**
   * @param {Call} call
   * @returns {string | Promise<string>} the reply
   */
  answer([index, object, makes, given]) {
    const callee = this.header.callees[index];
    const found = this.find(callee, object);
    this.check(callee, found);
    const args = given.map((arg, i) => decode(arg, callee.params[i], this.contexts[index]));

    const failed = (/** @type {unknown} */ thrown) =>
      errorReply(thrown, ++this.errors <= FULL_TRACES ? this.readStack : undefined);
    const returned = (/** @type {unknown} */ result) => {
      const outcome = this.describeResult(callee, makes, result);
      const changes = callee.changed.flatMap((name, i) =>
        (name ? [`${stringify(name)}:${encode(args[i], callee.params[i])}`] : []));
      return changes.length ? `{${outcome},"args":{${changes}}}` : `{${outcome}}`;
    };
    if (this.header.marker) writeFileSync(1, this.header.marker);
    try {
      const isNew = callee.kind === "constructor";
      const result = isNew ? construct(found.callee, args) : Reflect.apply(found.callee, found.owner, args);
      return result instanceof Promise ? result.then(returned).catch(failed) : returned(result);
    } catch (thrown) {
      return failed(thrown);
    }
  }
}

/**
 * @param {import("./run.cjs").Manifest} manifest
 * @param {Record<string, string>} modules
 * @param {string} folder
 * @param {StackReader} readStack
 * @returns {Promise<never>}
 */
async function follow(manifest, modules, folder, readStack = (thrown) => thrown?.stack) {
  /** @type {[Script["header"], Call[]]} */
  const [header, calls] = JSON.parse(readFileSync(REQUEST, "utf8"));
  if (manifest.nodes.length) nodes().supply(manifest.nodes);
  const submission = new Submission(manifest, modules, folder);
  for (const { definition, madeClass } of header.callees) {
    await submission.load(definition);
    if (madeClass >= 0) await submission.load(madeClass);
  }
  const script = new Script(submission, header, readStack);
  try {
    for (const call of calls) {
      const reply = script.answer(call);
      writeFileSync(REPLY, `${typeof reply === "string" ? reply : await reply}\n`);
    }
  } catch (thrown) {
    if (thrown instanceof Missing || thrown instanceof Mismatch) writeFileSync(REPLY, `${stringify(thrown.reply)}\n`);
    else if (thrown !== NEVER_MADE) throw thrown;
  }
  if (process.env.JUDGE_FINISH_FILES) await finishFiles();
  process.removeAllListeners("exit");
  return exit(0);
}

/** @type {(...args: Parameters<typeof follow>) => void} */
exports.serve = (manifest, modules, folder, readStack) => {
  process.on("beforeExit", () => crash("The program awaits a promise that nothing will settle."));
  follow(manifest, modules, folder, readStack).catch(crash);
};
