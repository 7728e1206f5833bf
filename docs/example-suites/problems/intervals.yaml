format: 1
title: Intervals
statement: |
  Write a class `Interval` for the whole numbers from `start` up to, but not including, `end`.

  - `new Interval(start, end)` throws `IllegalArgumentException` unless `start` is less than `end`.
  - `length()` returns how many numbers it holds, and `toString()` writes it as `[2, 5)`.
  - `overlaps(other)` says whether some number is in both intervals.
  - `span(other)` returns the shortest interval that holds both.
suites:
  - runner: junit
    files: [suites/intervals/BasicsTest.java]
    sample: true
  - runner: junit
    files: [suites/intervals/IntervalTest.java]
    weights: {"*.span*": 2}
solution: Interval.java
