format: 1
limits: {time: 1s, memory: 128MiB, output: 4MiB, source: 8KiB}
class: Totals
functions:
  - name: totals
    params:
      - {name: values, type: list<int>}
      - {name: start, type: int, default: 0}
    returns: list<int>
    raises: true
samples:
  - {args: [&values [1, 2, 3]], returns: [1, 3, 6]}
hidden:
  - {name: again, args: [*values], kwargs: {start: 5}, returns: [6, 8, 11]}
  - {name: beyond-doubles, args: [[9007199254740993]], returns: [9007199254740993]}
  - {name: empty, args: [[]], raises: {type: ValueError, message: no values}}
