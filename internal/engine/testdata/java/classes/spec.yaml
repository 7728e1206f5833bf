limits: {time: 4s}
classes:
  - name: Deque
    methods:
      - {name: add_first, params: [&item {name: item, type: int}]}
      - {name: take_first, returns: int, raises: true}
      - {name: contains, params: [*item], returns: bool}
      - {name: largest, returns: int}
      - {name: size, returns: int}
      - {name: items, returns: iterable<int>}
      - {name: clear}
  - name: Stack
    methods:
      - {name: push, params: [*item]}
      - {name: total, returns: int}
      - {name: is_empty, returns: bool}
  - name: Account
    new: {params: [{name: opening_balance, type: int, range: [-1, 1000]}], raises: true}
    methods:
      - {name: balance, returns: int}
      - {name: get_limit, returns: int}
      - {name: set_limit, params: [*item]}
      - {name: secret, returns: int}
      - {name: rename, params: [{name: name, type: string}]}
      - {name: absorb, params: [{name: others, type: list<Account>}, {name: heir, type: optional<Account>}]}
      - {name: split, returns: Account}
      - {name: parent, returns: Account}
      - {name: report}
      - {name: wait}
      - {name: days, returns: iterable<int>}
      - {name: fees, returns: iterable<int>}
      - {name: digits, returns: iterable<int>}
  - {name: Set, methods: [{name: count, params: [{name: words, type: set<string>}], returns: int}]}
  - {name: Heap}
functions:
  - {name: next_ticket, returns: int}
  - {name: sum_of, params: [{name: deque, type: Deque}], returns: int}
samples:
  - name: generic
    steps:
      - {new: Deque}
      - {call: add_first, args: [1000]}
      - {call: add_first, args: [2000]}
      - {call: contains, args: [1000], returns: true}
      - {call: size, returns: 2}
      - {call: items, returns: [2000, 1000]}
  - name: beyond-int
    steps:
      - {new: Deque}
      - {call: add_first, args: [1]}
      - {call: add_first, args: [4294967296]}
      - {call: largest, returns: 4294967296}
      - {call: items, returns: [4294967296, 1]}
  - name: function-fixes-long
    steps:
      - {new: Deque}
      - {call: add_first, args: [3]}
      - {call: sum_of, args: [!ref deque], returns: 3}
  - name: superclass-fixes-long
    steps:
      - {new: Stack}
      - {call: is_empty, returns: true}
      - {call: push, args: [3]}
      - {call: total, returns: 3}
  - name: errors
    steps:
      - {new: Deque}
      - {call: take_first, raises: {message: empty}}
      - {call: take_first, raises: {message: empty}}
      - {call: add_first, args: [7]}
      - {call: take_first, returns: 7}
  - name: objects
    steps:
      - {new: Account, args: [-1], raises: {message: negative}}
      - {new: Account, args: [200], as: mine}
      - {call: split, as: half}
      - {new: Account, args: [30], as: class}
      - {object: mine, call: absorb, args: [[!ref class], null]}
      - {object: class, call: balance, returns: 0}
      - {object: half, call: absorb, args: [[], !ref class]}
      - {object: class, call: balance, returns: 100}
      - {object: mine, call: balance, returns: 130}
  - name: properties
    steps:
      - {new: Account, args: [12]}
      - {call: report, prints: "12\n"}
      - {call: wait}
      - {call: digits, returns: [1, 2]}
      - {call: set_limit, args: [5]}
      - {call: get_limit, returns: 5}
  - {name: inner, steps: [{new: Set}, {call: count, args: [[a, b]], returns: 2}]}
  - {name: shared-receiver, steps: [{call: next_ticket, returns: 1}, {call: next_ticket, returns: 2}]}
  - {name: no-class, steps: [{new: Heap}]}
  - {name: no-method, steps: [{new: Deque}, {call: clear}]}
  - {name: private-field, steps: [{new: Account, args: [1]}, {call: secret, returns: 0}]}
  - {name: mismatch, steps: [{new: Account, args: [1]}, {call: rename, args: [a]}]}
  - {name: null-object, steps: [{new: Account, args: [1]}, {call: parent}, {call: balance, returns: 1}]}
  - {name: endless, steps: [{new: Account, args: [1]}, {call: days, returns: [0]}]}
  - {name: late-error, steps: [{new: Account, args: [1]}, {call: fees, returns: [0]}]}
  - {name: wrong-step, steps: [{new: Deque}, {call: add_first, args: [1]}, {call: size, returns: 2}]}
