format: 1
limits: {time: 1s, memory: 128MiB, output: 4MiB}
functions:
  - {name: twice, params: [{name: n, type: int}], returns: int}
samples:
  - {args: [21], returns: 42}
