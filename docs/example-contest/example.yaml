format: 1
title: Example match
description: |
  The three problems of the TopCoder High School tournament 2007, Gamma round 2.

  A problem's points start to fall when you open it. Until the end you see only what the samples give.
  After the coding you can read the others' solutions, and challenge one with an input that it gets wrong.
  Your last attempt counts, and keeps its points only if it passes the system tests: the hidden cases, and
  every challenge that succeeded.
problems: [itemized-list, fraction-points, yahtzee-adversary]
start: 2027-01-15 14:00:00Z
duration: 75m
scoreboard: falling
intermission: 5m
challenge: 15m
practice: true
