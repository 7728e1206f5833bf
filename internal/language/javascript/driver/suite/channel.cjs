// Talks to the judge, in the form that internal/language/suite.go describes.
"use strict";

// These are taken now, since a test may mock them and a submission may replace them.
const { readSync, writeSync } = require("fs");
const { stringify } = JSON;
const reallyExit = process.reallyExit.bind(process);

const EVENTS = 3;
const ANSWERS = 4;

/**
 * @typedef {object} Channel
 * @property {Set<string>} skip the tests and groups that must not run
 * @property {(event: object) => void} send returns once the judge has measured what came before the event
 * @property {() => never} exit ends the process, and runs no handler
 */

/** @returns {{token: string, skip: string[]}} */
function readRequest() {
  const chunks = [];
  while (chunks.at(-1)?.at(-1) !== "\n".charCodeAt(0)) {
    const chunk = Buffer.alloc(1 << 16);
    const length = readSync(ANSWERS, chunk);
    if (length === 0) throw new Error("the judge's request ends early");
    chunks.push(chunk.subarray(0, length));
  }
  return JSON.parse(Buffer.concat(chunks).toString());
}

/**
 * Reads the judge's request. Only the result can use the token, so it must stay out of every module's exports.
 * @returns {Channel}
 */
function connect() {
  const { token, skip } = readRequest();
  const answer = Buffer.alloc(1);
  return {
    skip: new Set(skip),
    send(event) {
      // An object with no prototype cannot be given a toJSON.
      writeSync(EVENTS, `\n${token}${stringify({ __proto__: null, ...event })}\n`);
      readSync(ANSWERS, answer);
    },
    exit: () => reallyExit(0),
  };
}

module.exports = { connect };
