// Makes what a program prints reach the judge.
"use strict";

/**
 * Node queues what a pipe cannot take at once, without bound, and drops it at exit.
 * @param {"stdout" | "stderr"} name
 */
function writeAtOnce(name) {
  const lazy = Object.getOwnPropertyDescriptor(process, name);
  /** @type {any} */
  let stream;
  Object.defineProperty(process, name, {
    ...lazy,
    get() {
      if (!stream) {
        stream = lazy?.get?.call(process);
        stream._handle?.setBlocking?.(true);
      }
      return stream;
    },
  });
}

module.exports = { writeAtOnce };
