format: 1
title: Itemized List
source: TopCoder High School tournament 2007, Gamma round 2, and its editorial by timmac
points: 250
limits: {time: 2s, memory: 256MiB}
scoring: all-or-nothing
class: ItemizedList
statement: |
  A shopping list names an item once for every one to buy, in no special order.
  Turn it into a list that names each item once and says how many are needed.

  ## Task

  Write `generateList(items)`, as a function or as a method of a class
  `ItemizedList`. It returns a list of strings, one for each distinct item, in
  the form `ITEM - COUNT`: the item, a space, a hyphen, a space, and the number
  of times that it occurs in `items`, with no leading zeros.

  Order the strings alphabetically by item. As in a dictionary, a word comes
  before any longer word that begins with it.

  In Python, the result may be a list or a tuple.

  ## Bounds

  - `items` has 1 to 50 strings.
  - Each has 1 to 50 letters, all from `a` to `z`.

  ## Example

  The items `tea`, `teapot`, `milk`, `tea` give three strings:

      milk - 1
      tea - 2
      teapot - 1
functions:
  - name: generateList
    params:
      - {name: items, type: list<string>, length: [1, 50], items: {length: [1, 50], alphabet: a-z}}
    returns: sequence<string>
samples:
  - args: [[apple, orange, apple, banana, apple, orange]]
    returns: ["apple - 3", "banana - 1", "orange - 2"]
  - args: [[apple, apple, apple, apple]]
    returns: ["apple - 4"]
  - args: [[apple, orange, banana]]
    returns: ["apple - 1", "banana - 1", "orange - 1"]
  - args: [[apple, orange, apple, banana, apple,
            apple, orange, apple, banana, apple,
            apple, orange, apple, banana, apple]]
    returns: ["apple - 9", "banana - 3", "orange - 3"]
  - args: [[apple]]
    returns: ["apple - 1"]
hidden:
  - name: smallest-input
    args: [[a]]
    returns: ["a - 1"]
  - name: two-equal-items
    args: [[kiwi, kiwi]]
    returns: ["kiwi - 2"]
  - name: two-items-out-of-order
    args: [[pear, fig]]
    returns: ["fig - 1", "pear - 1"]
  - name: same-first-letter
    args: [[plum, peach, pear, papaya, peach]]
    returns: ["papaya - 1", "peach - 2", "pear - 1", "plum - 1"]
  - name: prefix-after-its-extension
    args: [[grapefruit, grape, grapefruit]]
    returns: ["grape - 1", "grapefruit - 2"]
  - name: two-digit-count
    args: [[egg, egg, egg, ham, ham, egg, egg, egg, ham, egg, egg, egg, egg, egg, egg]]
    returns: ["egg - 12", "ham - 3"]
  - name: longer-word-first
    args: [[yam, artichoke, fig, yam, broccoli]]
    returns: ["artichoke - 1", "broccoli - 1", "fig - 1", "yam - 2"]
