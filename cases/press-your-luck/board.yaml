- name: board-one-price
  weight: 2
  call: board
  args: [[$50]]
  returns: [[$50]]
- name: board-default-screens-from-a-list
  weight: 2
  call: board
  args: [[$2850, $4650, $3700, $400, $5950]]
  returns: [[$2850], [$4650], [$3700], [$400], [$5950]]
- name: board-one-screen-given
  weight: 5
  call: board
  args: [!tuple [$4800, $4600, $3850]]
  kwargs: {screens: 1}
  returns: [[$4800], [$4600], [$3850]]
- name: board-one-square-from-a-list
  weight: 2
  call: board
  args: [[$9600, $3150, $6700, $150, $200, $1700, $8100]]
  kwargs: {screens: 7}
  returns: [[$9600, $3150, $6700, $150, $200, $1700, $8100]]
- name: board-more-screens-than-squares
  weight: 5
  call: board
  args: [!tuple [$6800, $1950, $6900, $300, $2150, $650, $50, $2650, $9900, $6000]]
  kwargs: {screens: 5}
  returns: [[$6800, $1950, $6900, $300, $2150], [$650, $50, $2650, $9900, $6000]]
- name: board-odd-numbers-of-squares-and-screens
  weight: 2
  call: board
  args: [[$4550, $4650, $7100, $450, $6300, $2400, $3100, $200, $3550, $5550, $4350, $700, $7750,
    $7000, $1250]]
  kwargs: {screens: 3}
  returns: [[$4550, $4650, $7100], [$450, $6300, $2400], [$3100, $200, $3550], [$5550, $4350,
    $700], [$7750, $7000, $1250]]
- name: board-repeated-prices
  weight: 2
  call: board
  args: [[whammy, $500, whammy, whammy, $500, $750, $500, whammy, $750, $750, $100, whammy]]
  kwargs: {screens: 3}
  returns: [[whammy, $500, whammy], [whammy, $500, $750], [$500, whammy, $750], [$750, $100,
    whammy]]
- name: board-identical-squares
  weight: 5
  call: board
  args: [!tuple [whammy, $100, whammy, $100, whammy, $100]]
  kwargs: {screens: 2}
  returns: [[whammy, $100], [whammy, $100], [whammy, $100]]
- name: board-prices-are-any-text
  weight: 2
  call: board
  args: [["007", "no", "$500 + one spin", "Whammy", "1e3", "car, red", "null", "WHAMMY"]]
  kwargs: {screens: 2}
  returns: [["007", "no"], ["$500 + one spin", "Whammy"], ["1e3", "car, red"], ["null", "WHAMMY"]]
- name: board-shortest-and-longest-prices
  weight: 2
  call: board
  args: [["7", "a trip around Europe", "$", "$5000 and a new boat"]]
  kwargs: {screens: 2}
  returns: [["7", "a trip around Europe"], ["$", "$5000 and a new boat"]]
