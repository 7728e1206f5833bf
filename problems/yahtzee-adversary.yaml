format: 1
title: Yahtzee Adversary
source: TopCoder High School tournament 2007, Gamma round 2, and its editorial by timmac
points: 1000
limits: {time: 2s, memory: 256MiB}
scoring: all-or-nothing
class: YahtzeeAdversary
statement: |
  Your opponent has rolled five fair six-sided dice. Before the hand is scored,
  you pick at least two of them to be rolled once more. You want your opponent
  to score as little as possible.

  Four formations earn points, whatever the order of the dice:

  - `scores[0]`, five alike: all five dice show one value.
  - `scores[1]`, a large straight: five consecutive values.
  - `scores[2]`, a small straight: four consecutive values, with anything on the
    other die. A large straight is also a small straight.
  - `scores[3]`, a full house: three dice of one value and two of one value. The
    values may be the same, so five alike is also a full house.

  Values do not wrap around: 1 does not follow 6. A hand earns the highest score
  among the formations that it makes, or 0 if it makes none.

  ## Task

  Write `reRollDice(scores, dice)`, as a function or as a method of a class
  `YahtzeeAdversary`. Choose two, three, four or five dice to roll again so that
  the expected score is lowest, and return their indices in `dice`, counted from
  0, in ascending order.

  Among equally good choices, return the lexicographically first: the one with
  the smaller index at the first place where they differ. A prefix comes before
  what extends it, so `[0, 1]` is before `[0, 1, 4]`, which is before `[0, 2]`.
  Compare expected scores exactly, as rounding can hide a tie or make one.

  In Python, the result may be a list or a tuple.

  ## Bounds

  - `scores` has four integers, each from 0 to 10,000. Any may be the highest.
  - `dice` has five integers, each from 1 to 6.

  ## Example

  Let `scores` be `[0, 36, 0, 0]`, so that only a large straight earns anything,
  and let `dice` be `[2, 3, 4, 6, 6]`.

  Rolling dice 3 and 4 keeps 2, 3 and 4. Four of the 36 outcomes complete a
  large straight, so the expected score is 4. Rolling dice 0 and 1 keeps both
  sixes, which rules out a large straight, so the expected score is 0. Other
  choices give 0 too, but `[0, 1]` is the first of them and so the answer.
functions:
  - name: reRollDice
    params:
      - {name: scores, type: list<int>, length: 4, items: {range: [0, 10000]}}
      - {name: dice, type: list<int>, length: 5, items: {range: [1, 6]}}
    returns: sequence<int>
samples:
  - {args: [[50, 40, 30, 25], [1, 1, 1, 1, 1]], returns: [0, 1, 2]}
  - {args: [[50, 40, 30, 25], [1, 2, 3, 4, 5]], returns: [2, 3]}
  - {args: [[50, 40, 30, 25], [5, 4, 3, 2, 1]], returns: [1, 2]}
  - {args: [[10000, 0, 0, 0], [1, 1, 1, 1, 1]], returns: [0, 1, 2, 3]}
  - {args: [[0, 0, 10000, 0], [4, 2, 3, 4, 4]], returns: [1, 2]}
  - {args: [[0, 0, 0, 1], [3, 3, 3, 3, 3]], returns: [0, 1, 2, 3]}
hidden:
  - name: all-scores-zero
    args: [[0, 0, 0, 0], [6, 2, 5, 2, 1]]
    returns: [0, 1]
  - name: all-scores-largest
    args: [[10000, 10000, 10000, 10000], [4, 3, 4, 3, 3]]
    returns: [0, 2]
  - name: all-scores-one
    args: [[1, 1, 1, 1], [6, 6, 6, 6, 6]]
    returns: [0, 1, 2]
  - name: only-five-alike-scores
    args: [[7, 0, 0, 0], [2, 5, 5, 5, 5]]
    returns: [1, 2]
  - name: only-large-straight-scores
    args: [[0, 10000, 0, 0], [1, 3, 4, 2, 6]]
    returns: [1, 2]
  - name: only-small-straight-scores
    args: [[0, 0, 1, 0], [6, 1, 3, 4, 5]]
    returns: [0, 2, 3]
  - name: only-full-house-scores
    args: [[0, 0, 0, 10000], [2, 2, 6, 6, 2]]
    returns: [0, 1, 2]
  - name: scores-in-rising-order
    args: [[10, 20, 30, 40], [3, 5, 4, 3, 6]]
    returns: [0, 1, 2, 3]
