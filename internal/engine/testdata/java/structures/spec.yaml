records:
  Point: {x: int, y: int}
  Line: {from: Point, far_end: Point}
functions:
  - {name: raise_all, params: [&head {name: head, type: linked<int>, items: {range: [0, 9]}}]}
  - {name: close_up, params: [*head], returns: linked<int>}
  - {name: as_array, params: [*head], returns: linked<int>}
  - {name: mirror, params: [&root {name: root, type: tree<string>}], returns: tree<string>}
  - {name: share, params: [*root], returns: tree<string>}
  - {name: height, params: [*root], returns: int}
  - {name: middle, params: [{name: line, type: Line}], returns: Point}
  - {name: origin, returns: Point}
  - {name: twice, params: [{name: n, type: bigint}], returns: bigint}
  - name: same
    params:
      - {name: table, type: "map<string,list<int>>"}
      - {name: rows, type: list<list<float>>}
      - {name: pair, type: "tuple<string,optional<int>>"}
    returns: map<string,list<int>>
samples:
  - {name: in-place, call: raise_all, args: [[1, 2]], changes: {head: [2, 3]}}
  - {name: cycle, call: close_up, args: [[1, 2, 3]], returns: [1, 2, 3]}
  - {name: array, call: as_array, args: [[1]], returns: [1]}
  - {name: own-node, call: mirror, args: [["b\n", a]], returns: ["b\n", null, a]}
  - {name: shared, call: share, args: [[b, a]], returns: [b, a, a]}
  - {name: constructor-runs, call: height, args: [[a]], returns: 1}
  - {name: records, call: middle, args: [{from: {x: 0, y: 2}, far_end: {x: 4, y: 4}}], returns: {x: 2, y: 3}}
  - {name: narrow, call: middle, args: [{from: {x: 4294967296, y: 0}, far_end: {x: 0, y: 0}}], returns: {x: 0, y: 0}}
  - {name: lacks-a-field, call: origin, returns: {x: 0, y: 0}}
  - {name: bigint, call: twice, args: [18446744073709551616], returns: 36893488147419103232}
  - {name: collections, call: same, args: [{a: [1, 2]}, [[1, 2.5]], ["'", null]], returns: {a: [1, 2]}}
