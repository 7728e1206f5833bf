format: 1
title: Fraction Points
source: TopCoder High School tournament 2007, Gamma round 2, and its editorial by timmac
points: 500
limits: {time: 2s, memory: 256MiB}
scoring: all-or-nothing
class: FractionPoints
statement: |
  The median cuts a set of data in two, and the quartiles are the medians of the
  halves. Halving again and again gives a point for every fraction whose
  denominator is a power of two.

  Sort the data in ascending order, keeping repeated values. The lower half is
  the first half of the values and the upper half is the last. With an odd
  count, the one value in the middle position is in neither half. Then:

  - The 1/2 point is the median: the middle value of an odd count, or the mean
    of the two middle values of an even count.
  - For a fraction f below 1/2, the f point is the 2f point of the lower half.
  - For a fraction f above 1/2, the f point is the 2f - 1 point of the upper
    half.

  ## Task

  Write `findPoint(data, numerator, denominator)`, as a function or as a method
  of a class `FractionPoints`. It returns the `numerator`/`denominator` point of
  `data` as a floating-point number, with an absolute or relative error of at
  most 1e-9.

  ## Bounds

  - `denominator` is 2, 4, 8, 16 or 32.
  - `numerator` is odd, at least 1 and less than `denominator`.
  - `data` has from `denominator`/2 to 50 integers, so no half that you need is
    empty. They come in any order.
  - Each is from -10,000 to 10,000.

  ## Example

  Find the 5/8 point of `9 2 20 4 15 1 12 7 30`.

  1. Sorted, the data is `1 2 4 7 9 12 15 20 30`.
  2. 5/8 is above 1/2, so take the 1/4 point of the upper half, `12 15 20 30`.
     The 9 is in neither half.
  3. 1/4 is below 1/2, so take the 1/2 point of the lower half, `12 15`.
  4. That is their mean, 13.5.
functions:
  - name: findPoint
    params:
      - {name: data, type: list<int>, length: [1, 50], items: {range: [-10000, 10000]}}
      - {name: numerator, type: int, range: [1, 31]}
      - {name: denominator, type: int, choices: [2, 4, 8, 16, 32]}
    where:
      - numerator % 2 == 1
      - numerator < denominator
      - len(data) >= denominator / 2
    returns: float
samples:
  - {args: [[1, 2, 3, 5, 7], 1, 2], returns: 3}
  - {args: [[1, 2, 3, 6, 7, 8], 3, 4], returns: 7}
  - {args: [[7, 3, 1, 5, 2], 1, 4], returns: 1.5}
  - {args: [[7], 1, 2], returns: 7}
  - {args: [[983, 126, 1078, -512, 1, 9876, -1234, 2387], 3, 8], returns: 63.5}
hidden:
  - name: two-values
    args: [[8, 3], 1, 2]
    returns: 5.5
  - name: negative-mean
    args: [[-2, -9, -5, 4], 1, 2]
    returns: -3.5
  - name: repeated-values
    args: [[4, 1, 4, 9, 1, 1, 6, 1], 1, 2]
    returns: 2.5
  - name: upper-half-of-odd-count
    args: [[12, 40, 3, 25, 7, 61, 18], 3, 4]
    returns: 40
  - name: upper-then-lower-half
    args: [[14, 2, 90, 33, 5, 71, 8, 47, 21, 60, 1], 5, 8]
    returns: 40
  - name: all-values-equal
    args: [[6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6], 11, 16]
    returns: 6
  - name: values-of-different-widths
    args: [[100, 9, 20, 1000, 3, 85, 7000], 1, 2]
    returns: 85
