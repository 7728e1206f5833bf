// Runs within a case's realm. It sets a trap wherever the realm differs from a fresh process.
"use strict";

/**
 * @typedef {{owner: string, name: string, enumerable: boolean}} Addition a property that only Node has
 * @typedef {() => never} Refuse
 */

const { defineProperty, getPrototypeOf, setPrototypeOf } = Object;
const { apply } = Reflect;
const { toString: errorText } = Error.prototype;
const OwnError = Error;
const OwnMath = Math;
const OwnProxy = Proxy;
const OwnSymbol = Symbol;
const realm = globalThis;

// The first five can act after a case has ended. eval can reach import(). The traps of a Proxy that Node's code touches
// may be handed arrays of Node's realm.
const WITHHELD = ["Atomics", "FinalizationRegistry", "SharedArrayBuffer", "WeakRef", "WebAssembly", "eval", "Proxy"];
// These would tell a trap from the property that it stands for.
const OBJECT_REFLECTION = [
  "defineProperties", "defineProperty", "getOwnPropertyDescriptor", "getOwnPropertyDescriptors", "getOwnPropertyNames",
  "getOwnPropertySymbols", "getPrototypeOf", "keys",
];
const REFLECTION = ["defineProperty", "getOwnPropertyDescriptor", "getPrototypeOf", "ownKeys"];

class Guards {
  // Until the submission runs, only the driver can be looking.
  isArmed = false;
  #isReadingStack = false;
  #refuse;
  /** @type {ProxyHandler<any>} */
  #refuseAll = Object.create(null);

  /** @param {Refuse} refuse */
  constructor(refuse) {
    this.#refuse = refuse;
    for (const trap of Object.getOwnPropertyNames(Reflect)) Reflect.set(this.#refuseAll, trap, refuse);
  }

  /**
   * @param {Addition[]} additions
   * @param {boolean} withholdsPromises
   */
  install(additions, withholdsPromises) {
    for (const { owner, name, enumerable } of additions) this.#withhold(Reflect.get(realm, owner), name, enumerable);
    for (const name of WITHHELD) this.#withhold(realm, name);
    // A case that fails here is run again, so a program that is right only by chance would get two tries.
    this.#withhold(Math, "random");
    if (withholdsPromises) {
      this.#withhold(realm, "Promise");
      if ("fromAsync" in Array) this.#withhold(Array, "fromAsync");
    }
    this.#guardStacks();
    this.#guardCompilers();
    for (const name of OBJECT_REFLECTION) this.#guardReflection(Object, name);
    for (const name of REFLECTION) this.#guardReflection(Reflect, name);
  }

  /**
   * Returns a stand-in for one of Node's objects. It allows reading the given members, and setting exports.
   * @param {Record<string, unknown>} members
   * @param {(...args: any[]) => unknown} [call] makes it a function
   * @returns {any}
   */
  standIn(members, call) {
    setPrototypeOf(members, null);
    /** @type {ProxyHandler<any>} */
    const handler = {
      // @ts-expect-error -- this sets the prototype
      __proto__: this.#refuseAll,
      get: (_target, /** @type {string} */ name) => (name in members ? members[name] : this.#refuse()),
      set: (_target, name, value) => {
        if (name !== "exports" || !(name in members)) this.#refuse();
        members.exports = value;
        return true;
      },
      apply: (target, _this, args) => apply(target, undefined, args),
    };
    return new OwnProxy(call ?? {}, handler);
  }

  /**
   * Lets the driver read the stack of what was thrown. It has no frames, since only a failure shows them.
   * @param {any} thrown
   * @returns {unknown}
   */
  readStack(thrown) {
    this.#isReadingStack = true;
    try {
      return thrown?.stack;
    } finally {
      this.#isReadingStack = false;
    }
  }

  /** @type {(owner: object, name: string, enumerable?: boolean) => void} */
  #withhold(owner, name, enumerable = false) {
    defineProperty(owner, name, { get: this.#refuse, set: this.#refuse, enumerable, configurable: true });
  }

  // A stack would show other frames than in a fresh process. Node looks up Error.prepareStackTrace whenever one is
  // first read, so a trap there sees that too. Neither name can be replaced, since a hook would get to see the frames.
  #guardStacks() {
    const describe = (/** @type {Error} */ error) => {
      this.#isReadingStack = false;
      return apply(errorText, error, []);
    };
    const get = () => (this.#isReadingStack ? describe : this.#refuse());
    defineProperty(OwnError, "prepareStackTrace", { get, set: this.#refuse, configurable: false });
    defineProperty(realm, "Error", { get: () => OwnError, set: this.#refuse, configurable: false });
  }

  // The realm cannot compile strings. Without these traps, a submission could catch the EvalError and go on.
  #guardCompilers() {
    const handler = { __proto__: null, apply: this.#refuse, construct: this.#refuse };
    const guarded = new OwnProxy(Function, handler);
    defineProperty(Function.prototype, "constructor", { value: guarded });
    Reflect.set(realm, "Function", guarded);
    for (const example of [async function () {}, function* () {}, async function* () {}]) {
      const prototype = getPrototypeOf(example);
      setPrototypeOf(prototype.constructor, guarded);
      defineProperty(prototype, "constructor", { value: new OwnProxy(prototype.constructor, handler) });
    }
  }

  /** @type {(owner: any, name: string) => void} */
  #guardReflection(owner, name) {
    /** @type {(target: Function, receiver: unknown, args: unknown[]) => unknown} */
    const checked = (target, receiver, args) => {
      const hasTraps = args[0] === realm || args[0] === OwnError || args[0] === OwnSymbol || args[0] === OwnMath;
      return hasTraps && this.isArmed ? this.#refuse() : apply(target, receiver, args);
    };
    owner[name] = new OwnProxy(owner[name], setPrototypeOf({ apply: checked }, null));
  }
}

module.exports = { Guards };
