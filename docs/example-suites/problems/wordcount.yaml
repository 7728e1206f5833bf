format: 1
title: Word count
statement: |
  Write two functions in package `wordcount`.

  `Count(text string) map[string]int` says how often each word occurs in a text. A word is a run of letters, and is
  counted in lower case.

  `Top(text string, n int) []string` returns the `n` most frequent words, or all of them if there are fewer. Words that
  are equally frequent come in alphabetical order.
suites:
  - runner: go
    files: [suites/wordcount/count_test.go]
    sample: true
  - runner: go
    files: [suites/wordcount/hidden]
    weights: {TestStory: 3}
solution: wordcount.go
starters: [starters/wordcount.go]
