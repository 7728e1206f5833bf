- name: price-smallest-input
  call: price
  kwargs: {pattern: [1], steps: 0, prices: [$250]}
  returns: $250
- name: price-one-price-many-jumps
  call: price
  kwargs: {pattern: [7, 2], steps: 999, prices: !tuple [whammy]}
  returns: whammy
- name: price-no-jumps-with-defaults
  call: price
  kwargs:
    pattern: [4]
    steps: 0
    prices: &prices13 [$8750, $400, $3600, $7800, $8600, $8950, $2100, $4200, $6950, $7350, $7300,
      $1350, $9150]
  returns: $8750
- name: price-no-jumps-on-the-last-square
  call: price
  kwargs:
    pattern: !tuple [9, 2]
    steps: 0
    prices: &prices35-tuple !tuple [$6050, $3350, $7100, $3000, $2500, $9200, $9950, $6950, $7050,
      $6100, $5100, $8200, $1950, $9800, $8150, $9350, $6700, $5000, $200, $8600, $850, $2050,
      $7600, $550, $3900, $400, $3450, $9500, $7650, $9100, $5500, $9450, $7400, $5700, $1750]
    screens: 5
    start: 6
  returns: $5500
- name: price-one-jump
  call: price
  kwargs: {pattern: [2, 5], steps: 1, prices: *prices35-tuple, start: 3, screens: 7}
  returns: $3350
- name: price-default-screens
  call: price
  kwargs: {pattern: [3, 8, 2], steps: 7, prices: *prices13, start: 9}
  returns: $9150
- name: price-default-start
  call: price
  kwargs:
    pattern: [2, 6, 1, 3]
    steps: 10
    prices: &prices21 [$4700, $1250, $500, $1750, $6350, $2800, $3350, $8650, $5600, $8050, $3900,
      $5400, $6500, $4950, $7350, $4500, $6850, $7500, $5250, $3000, $4350]
    screens: 3
  returns: $4950
- name: price-defaults-given
  call: price
  kwargs: {pattern: [5, 1], steps: 9, prices: *prices13, start: 0, screens: 1}
  returns: $7800
- name: price-one-square
  call: price
  kwargs:
    pattern: [3, 4]
    steps: 12
    prices: !tuple [$3600, $250, $2200, $600, $6250, $8250, $800]
    screens: 7
  returns: $8250
- name: price-pattern-of-one-number
  call: price
  kwargs: {pattern: !tuple [3], steps: 11, prices: *prices35-tuple, screens: 5, start: 2}
  returns: $3350
- name: price-pattern-longer-than-steps
  call: price
  kwargs:
    pattern: [6, 1, 9, 4, 2, 8, 3]
    steps: 3
    prices: &prices60 [$8400, $2750, $8150, $7350, $3450, $3650, $1600, $850, $6200, $8200, $9550,
      $1150, $4450, $900, $5300, $1950, $300, $3800, $5500, $5350, $1550, $600, $7750, $7900,
      $8900, $4850, $7550, $4250, $7100, $3600, $6500, $3050, $500, $4000, $100, $1000, $1400,
      $7700, $6900, $450, $2550, $5250, $3750, $3400, $2000, $550, $4350, $4050, $4650, $1800,
      $8700, $7450, $5900, $6700, $4950, $7200, $1350, $8450, $3500, $5550]
    screens: 4
    start: 1
  returns: $1150
- name: price-exactly-one-round
  call: price
  kwargs: {pattern: [2, 9, 4, 1], steps: 4, prices: *prices21, screens: 3, start: 3}
  returns: $6850
- name: price-one-jump-into-a-new-round
  call: price
  kwargs: {pattern: [5, 2, 3], steps: 4, prices: *prices60, screens: 5, start: 8}
  returns: $5550
- name: price-one-jump-short-of-a-round
  call: price
  kwargs: {pattern: [8, 1, 5, 2, 7], steps: 14, prices: *prices60, screens: 3, start: 11}
  returns: $5250
- name: price-lands-on-the-first-square
  call: price
  kwargs: {pattern: [1, 3], steps: 2, prices: *prices21, screens: 3, start: 3}
  returns: $500
- name: price-lands-on-the-last-square
  call: price
  kwargs: {pattern: [4, 2], steps: 2, prices: *prices21, screens: 3}
  returns: $4350
- name: price-jumps-of-whole-laps
  call: price
  kwargs: {pattern: [7, 14, 700], steps: 8, prices: *prices35-tuple, screens: 5, start: 4}
  returns: $550
- name: price-jumps-longer-than-the-board
  call: price
  kwargs: {pattern: [1000, 59, 487], steps: 5, prices: *prices21, screens: 3, start: 5}
  returns: $4350
- name: price-screens-back-at-the-first
  call: price
  kwargs: {pattern: [1, 2, 5], steps: 10, prices: *prices35-tuple, screens: 5, start: 1}
  returns: $400
- name: price-stops-on-the-last-screen
  call: price
  kwargs: {pattern: [3, 1], steps: 13, prices: *prices35-tuple, screens: 7, start: 1}
  returns: $9500
- name: price-repeated-pattern-numbers
  call: price
  kwargs: {pattern: [2, 2, 5, 2, 1, 5], steps: 17, prices: *prices60, screens: 2, start: 20}
  returns: $900
- name: price-repeated-prices
  call: price
  kwargs:
    pattern: [1, 2]
    steps: 5
    prices: [whammy, $500, whammy, whammy, $500, $750, $500, whammy, $750, $750, $100, whammy]
    screens: 2
    start: 1
  returns: $750
- name: price-starts-on-a-repeated-square
  call: price
  kwargs:
    pattern: [1, 2]
    steps: 3
    prices: [$100, whammy, $200, $300, $100, whammy, $400, $500, $600, $700]
    screens: 2
    start: 2
  returns: $300
- name: price-price-with-spaces
  call: price
  kwargs:
    pattern: [5]
    steps: 2
    prices: &prices8 ["007", "no", "$500 + one spin", "Whammy", "1e3", "car, red", "null",
      "WHAMMY"]
  returns: "$500 + one spin"
- name: price-passes-a-whammy
  call: price
  kwargs: {pattern: [1], steps: 4, prices: [$100, whammy, $200, whammy, $300, $400]}
  returns: $300
- name: price-prices-are-any-text
  call: price
  kwargs:
    pattern: [3, 1]
    steps: 3
    prices: !tuple ["007", "no", "$500 + one spin", "Whammy", "1e3", "car, red", "null", "WHAMMY"]
    start: 1
  returns: "007"
- name: price-returns-text-unchanged
  call: price
  kwargs: {pattern: [2], steps: 1, prices: *prices8, screens: 2, start: 3}
  returns: "Whammy"
- name: price-revisits-a-square-mid-pattern
  call: price
  kwargs: {pattern: [3, 4, 1, 6, 2], steps: 1003, prices: *prices21, screens: 3, start: 2}
  returns: $4950
- name: price-shortest-and-longest-prices
  call: price
  kwargs: {pattern: [1], steps: 3, prices: ["7", "$", "a trip around Europe"], start: 2}
  returns: "a trip around Europe"
