format: 1
title: Digits
statement: |
  Fill in the two functions of the starter. `digit_sum(n)` returns the sum of the digits of a whole number, whatever
  its sign. `digital_root(n)` takes that sum again and again, until one digit is left.
suites:
  - runner: doctest
    files: [starters/digits.py]
    sample: true
  - runner: doctest
    files: [suites/digits/negative.txt, suites/digits/large.txt]
solution: digits.py
starters: [starters/digits.py]
