title: Tickets
points: 20
languages: [python, javascript]
statement: |
  A single ticket costs $12, and a season ticket $90. Write `fare`, which returns the least that $n$ trips can cost,
  for $0 \le n \le 10^5$:

  $$\mathrm{fare}(n) = \min\left(90, \sum_{i=1}^{n} 12\right)$$

  ![The fare rises with each trip, and stays at 90 from the eighth](images/fares.svg)

  Then write `saving`, which returns how much less that is than buying a single ticket for every trip.

  | trips | fare | saving |
  |---|---|---|
  | 2 | 24 | 0 |
  | 7 | 84 | 0 |
  | 8 | 90 | 6 |
  | 10 | 90 | 30 |

  ## Notes

  A season ticket is good for any number of trips, so nobody needs two.

  Someone who makes no trip buys no ticket, and saves nothing.

  Both functions return their answer. What they print is shown to you, and is not judged.
functions:
  - {name: fare, params: [{name: n, type: int}], returns: int}
  - {name: saving, params: [{name: n, type: int}], returns: int}
samples:
  - {call: fare, args: [10], returns: 90}
  - {call: saving, args: [10], returns: 30}
hidden:
  - {call: fare, args: [2], returns: 24}
  - {call: saving, args: [8], returns: 6}
translations:
  nl:
    title: Kaartjes
    statement: Schrijf `prijs` en `besparing`.
    names: {fare: prijs, saving: besparing}
