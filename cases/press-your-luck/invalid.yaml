- name: board-one-price-too-many
  call: board
  args: [&prices13 [$8750, $400, $3600, $7800, $8600, $8950, $2100, $4200, $6950, $7350, $7300,
    $1350, $9150]]
  kwargs: {screens: 4}
  raises: {type: AssertionError, message: invalid board}
- name: board-one-price-too-few
  call: board
  args: [!tuple [$5800, $4000, $3400, $3200, $8650, $6400, $5400, $9300, $3350, $4350, $600]]
  kwargs: {screens: 6}
  raises: {type: AssertionError, message: invalid board}
- name: board-one-price-for-several-screens
  call: board
  args: [[$900]]
  kwargs: {screens: 2}
  raises: {type: AssertionError, message: invalid board}
- name: board-even-counts-that-do-not-divide
  call: board
  args: [[$400, $5500, $500, $8050, $8650, $2150, $9750, $7250, $3200, $1750]]
  kwargs: {screens: 4}
  raises: {type: AssertionError, message: invalid board}
- name: board-invalid-with-repeated-prices
  call: board
  args: [[$100, whammy, $100]]
  kwargs: {screens: 2}
  raises: {type: AssertionError, message: invalid board}
- name: price-invalid-with-no-jumps
  call: price
  kwargs: {pattern: [1], steps: 0, prices: *prices13, screens: 2}
  raises: {type: AssertionError, message: invalid board}
- name: price-more-screens-than-prices
  call: price
  kwargs: {pattern: !tuple [3, 2], steps: 7, prices: !tuple [$9550, $9750, $5300], screens: 1000}
  raises: {type: AssertionError, message: invalid board}
- name: price-invalid-with-one-whole-square
  call: price
  kwargs:
    pattern: [2]
    steps: 2
    prices: [$6550, $9650, $4350, $7100, $1750]
    screens: 3
    start: 0
  raises: {type: AssertionError, message: invalid board}
