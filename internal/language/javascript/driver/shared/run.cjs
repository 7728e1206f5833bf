// Follows one request after another, as internal/language/shared.go describes. Each gets a realm of its own.
"use strict";

const { readSync, writeSync } = require("fs");
const { Realm } = require("./realm.cjs");
const { refuse } = require("./refuse.cjs");

const REPLY = 3;
const REQUEST = 4;
const chunk = Buffer.allocUnsafe(64 << 10);

/**
 * The judge sends nothing more until it has the answer, so a read never takes a part of the next request.
 * @returns {string}
 */
function readRequest() {
  let header = "";
  let start = 0;
  let count = 0;
  while (start === 0) {
    count = readSync(REQUEST, chunk);
    if (count === 0) process.exit(0);
    start = chunk.subarray(0, count).indexOf("\n") + 1;
    header += chunk.toString("latin1", 0, start || count);
  }
  const request = Buffer.allocUnsafe(Number(header));
  let filled = chunk.copy(request, 0, start, count);
  while (filled < request.length) {
    count = readSync(REQUEST, request, filled, request.length - filled);
    if (count === 0) process.exit(1);
    filled += count;
  }
  return request.toString();
}

async function main() {
  for (;;) {
    writeSync(REPLY, "shared ready\n");
    // This takes about as long as the judge does to send the next request, so it comes before the wait.
    const realm = new Realm();
    await realm.start(readRequest());
    // By the next turn of the event loop, every promise job has run and every unhandled rejection has been reported.
    await new Promise(setImmediate);
    realm.checkEnd();
  }
}

// Reading an error's stack runs Node's code. If the stack fills up there, the submission catches a RangeError of this
// realm, and that must lead it nowhere.
for (const name of Reflect.ownKeys(RangeError.prototype)) Reflect.deleteProperty(RangeError.prototype, name);
Object.freeze(Object.setPrototypeOf(RangeError.prototype, null));

process.on("unhandledRejection", refuse);
process.on("uncaughtException", refuse);
main().catch(refuse);
