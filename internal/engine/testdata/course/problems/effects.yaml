format: 1
compare: lines
functions:
  - {name: stars, params: [{name: n, type: int}]}
  - {name: order, params: [{name: values, type: list<int>}]}
samples:
  - {call: stars, args: [2], prints: "*\n**\n"}
  - {call: order, args: [[3, 1, 2]], changes: {values: [1, 2, 3]}}
