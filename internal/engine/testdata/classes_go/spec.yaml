# The name of a case starts with its verdict for faulty.go.txt. Every case is AC for the other files here.
records:
  Point: {x: int, user_id: string}
classes:
  - name: Shelf
    new: {params: [{name: room, type: int}], raises: true}
    methods:
      - {name: put_item, params: [{name: item, type: string}], raises: true}
      - {name: take, returns: string, raises: true}
      - {name: peek, returns: optional<string>}
      - {name: count, returns: int}
      - {name: items, returns: iterable<string>}
      - {name: copy, returns: Shelf}
      - {name: absorb, params: [{name: others, type: list<Shelf>}, {name: last, type: optional<Shelf>}]}
  - name: Counter
    methods:
      - {name: get_total, returns: int}
      - {name: set_total, params: [{name: total, type: int}]}
      - {name: say}
functions:
  - {name: reverse_list, params: [{name: head, type: linked<int>}], returns: linked<int>}
  - {name: mirror, params: [{name: root, type: tree<string>}]}
  - {name: moved, params: [{name: point, type: Point}], returns: Point}
  - {name: square, params: [{name: n, type: bigint}], returns: bigint}
  - {name: up_to, params: [{name: n, type: int}], returns: iterable<int>, raises: true}
samples:
  - name: AC-lives-on
    steps:
      - {new: Shelf, args: [-1], raises: {message: negative}}
      - {new: Shelf, args: [1]}
      - {call: take, raises: {}}
      - {call: peek, returns: null}
      - {call: put_item, args: [a]}
      - {call: put_item, args: [b], raises: {message: full}}
      - {call: peek, returns: a}
      - {call: count, returns: 1}
      - {call: take, returns: a}
  - name: RE-identity
    steps:
      - {new: Shelf, args: [5], as: type}
      - {call: put_item, args: [a]}
      - {new: Shelf, args: [5], as: other}
      - {call: put_item, args: [b]}
      - {new: Shelf, args: [5], as: mine}
      - {call: absorb, args: [[!ref type], null]}
      - {call: absorb, args: [[], !ref other]}
      - {object: type, call: count, returns: 0}
      - {object: other, call: count, returns: 0}
      - {call: items, returns: [a, b]}
  - name: WA-copy
    steps:
      - {new: Shelf, args: [2]}
      - {call: copy, as: twin}
      - {call: put_item, args: [a]}
      - {object: shelf, call: count, returns: 0}
  - name: CE-counter
    steps:
      - {new: Counter}
      - {call: set_total, args: [7]}
      - {call: say, prints: "7\n"}
      - {call: get_total, returns: 7}
  - {name: WA-cycle, call: reverse_list, args: [[1, 2, 3]], returns: [3, 2, 1]}
  - {name: AC-empty-list, call: reverse_list, args: [[]], returns: []}
  - {name: WA-shared, call: mirror, args: [[a, b, null, c]], changes: {root: [a, null, b, null, c]}}
  - {name: CE-record, call: moved, args: [{x: 1, user_id: u}], returns: {x: 2, user_id: u}}
  - {name: CE-big, call: square, args: [100000000000000000000], returns: 10000000000000000000000000000000000000000}
  - {name: WA-endless, call: up_to, args: [2], returns: [0, 1]}
  - {name: AC-error-while-iterating, call: up_to, args: [-1], raises: {message: negative}}
