const assert = require("node:assert/strict");
const { describe, it, test } = require("node:test");
const { slug, uniqueSlug } = require("./slug.js");

test("slug", async (t) => {
  const rows = [
    ["accents", "Crème brûlée", "creme-brulee"],
    ["digits", "Top 10 of 1999", "top-10-of-1999"],
    ["blanks at the ends", "  wide  margins ", "wide-margins"],
    ["underscores", "snake_case", "snake-case"],
  ];
  for (const [name, title, expected] of rows) {
    await t.test(name, () => {
      assert.equal(slug(title), expected);
    });
  }
  await t.test("nothing left", () => {
    assert.throws(() => slug("?!"), RangeError);
  });
});

describe("uniqueSlug", () => {
  it("leaves a free slug alone", () => {
    assert.equal(uniqueSlug("News", ["sport"]), "news");
  });

  it("takes the lowest free number", () => {
    assert.equal(uniqueSlug("News", ["news", "news-2", "news-4"]), "news-3");
  });
});
