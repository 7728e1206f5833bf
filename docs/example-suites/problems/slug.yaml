format: 1
title: Slug
statement: |
  Write a CommonJS module that exports two functions.

  `slug(title)` turns a title into a part of a web address: `"Hello, World!"` becomes `"hello-world"`. Letters are put
  in lower case and lose their accents. Each run of characters other than `a` to `z` and digits becomes one dash, except
  at the ends. If nothing is left, it throws a `RangeError`.

  `uniqueSlug(title, taken)` returns a slug that is not in the array `taken`. If it must, it adds `-2`, or else `-3`,
  and so on.
suites:
  - runner: node
    files: [suites/slug/basics.test.js]
    sample: true
  - runner: node
    files: [suites/slug/edges.test.js]
    weights: {uniqueSlug: 2}
solution: slug.js
starters: [starters/slug.js]
