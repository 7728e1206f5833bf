title: Toolbox
statement: Write four small functions.
points: 12.5
class: Solution
any_order: true
tolerance: 1e-6
compare: lines
ignore_case: true
languages: [go, python]
limits: {time: 5s, memory: 300MiB, output: 2MiB, source: 64KiB, time_factor: {python: 2.5}}
modules: [support/twice.go]
functions:
  - name: half
    params:
      - {name: n, type: int, range: [-20, 20]}
      - {name: extra, type: float, default: 0.25, range: [0, 1]}
    where: [n != 13]
    returns: float
    raises: true
  - name: greet
    params: [{name: times, type: int, range: [0, 3]}]
  - name: grow
    params: [{name: values, type: list<int>, length: [0, 4], distinct: true, sorted: true, items: {range: [0, 9]}}]
  - name: defaults
    params:
      - {name: i, type: int, default: -3}
      - {name: f, type: float, default: 1e21}
      - {name: b, type: bool, default: true}
      - {name: s, type: string, default: "é \"q\"\n"}
      - {name: l, type: list<string>, default: [a, b], items: {length: [1, 2], alphabet: a-c}}
      - {name: e, type: list<int>, default: []}
      - {name: q, type: sequence<float>, default: !tuple [1, .inf]}
      - {name: t, type: "tuple<int,string>", default: [1, x], parts: [{range: [0, 5]}, {choices: [x, y]}]}
      - {name: u, type: set<int>, default: [2, 1]}
      - {name: m, type: "map<string,list<int>>", default: {k: [1]}, keys: {length: 1}, values: {length: [0, 2]}}
      - {name: none, type: optional<int>, default: null}
      - {name: some, type: optional<string>, default: here}
    returns: list<int>
translations:
  nl:
    title: Gereedschap
    statement: Schrijf vier kleine functies.
    names: {half: helft, greet: groet, times: keer}
    messages: {negative: negatief}
  de:
    title: Werkzeug
    names: {half: haelfte}
samples:
  - {call: half, args: [3], returns: 1.75}
  - {call: greet, args: [2], input: "you\n", prints: "hello you\nhello you\n"}
  - {call: grow, args: [[1, 2]], changes: {values: [2, 4]}, feedback: Change the list that you are given.}
hidden:
  - {name: by-name, call: half, args: [4], kwargs: {extra: 1}, returns: 3, weight: 2.5}
  - {name: negative, call: half, args: [-1], raises: {type: ValueError, message: negative}}
  - {name: any-error, call: half, args: [-2], raises: {type: ValueError}}
  - {name: all-defaults, call: defaults, args: [], returns: [2, -3]}
  - {name: a-tuple, call: defaults, args: [1], kwargs: {q: !tuple [2], m: {z: []}, none: 4}, returns: [1, 2]}
