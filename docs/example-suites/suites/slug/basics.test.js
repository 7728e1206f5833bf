const assert = require("node:assert/strict");
const { test } = require("node:test");
const { slug, uniqueSlug } = require("./slug.js");

test("joins words with dashes", () => {
  assert.equal(slug("Green tea"), "green-tea");
});

test("drops punctuation", () => {
  assert.equal(slug("Hello, World!"), "hello-world");
});

test("numbers a slug that is taken", () => {
  assert.equal(uniqueSlug("News", ["news"]), "news-2");
});
