format: 1
title: Roman numerals
statement: |
  Write a function `to_roman(number)` that returns a number from 1 to 3999 in Roman numerals, such as `"XIV"` for 14.
  For any other number it raises `ValueError`.
suites:
  - runner: unittest
    files: [suites/roman/test_simple.py]
    sample: true
  - runner: unittest
    files: [suites/roman/test_roman.py]
solution: roman.py
