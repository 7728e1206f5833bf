format: 1
functions:
  - {name: twice, params: [{name: n, type: int}], returns: int}
  - {name: half, params: [{name: n, type: int}], returns: float}
hidden:
  - {call: twice, args: [21], returns: 42}
  - {call: half, args: [3], returns: 1.5}
