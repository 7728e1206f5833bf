// ESLint's settings. .ci/run installs it, and sets NODE_PATH so that these modules are found.
"use strict";

const js = require("@eslint/js");
const globals = require("globals");

const PAGES = ["internal/server/web/**/*.js", "internal/class/htmlreport/**/*.js"];

module.exports = [
  js.configs.recommended,
  {
    // Node 18 has all of ES2022.
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      eqeqeq: ["error", "smart"],
      "max-len": ["error", { code: 120 }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { ignores: ["**/testdata/"] },
  { ignores: PAGES, languageOptions: { globals: globals.node } },
  { files: PAGES, languageOptions: { sourceType: "script", globals: globals.browser } },
  // A starter names the parameters that the student is to use.
  { files: ["docs/example-suites/starters/*.js"], rules: { "no-unused-vars": "off" } },
];
