// Gives up on sharing a process.
"use strict";

const { writeSync } = require("fs");

/**
 * Tells the judge that each case needs a process of its own. It ends this one, so the submission cannot catch it.
 * @returns {never}
 */
function refuse() {
  writeSync(3, "shared unfit\n");
  return process.exit(0);
}

module.exports = { refuse };
