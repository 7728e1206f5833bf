title: "Huffman coding: */ trees"
statement: &awkward "*/ \"\"\" ''' C:\\users \\\\u \\u000a oops\n+build ignore\ngo:embed x\nimport x from 'y'\nexport\rbare CR\u2028line\u202e\0\ufeff %s\ntrigraph ??/\nlast \\ \n"
compare: exact
functions:
  - name: echo
    params:
      - name: value
        type: &all tuple<int,float,bool,string,list<float>,sequence<list<int>>,set<tuple<int,string>>,map<string,bool>,map<int,optional<list<int>>>,optional<int>>
    returns: *all
  - name: len
    params:
      - {name: vector, type: list<int>}
      - {name: range, type: list<int>}
      - {name: class, type: int}
      - {name: class_, type: int}
      - {name: panic, type: string, default: "a default of more than two hundred bytes, with ' and \" and \\, which a signature in a statement would cut short ........................................................................................................."}
    returns: int
    raises: true
  - {name: order, params: [{name: values, type: list<int>}], raises: true}
  - {name: greet}
translations:
  nl: {statement: *awkward, names: {echo: weerkaats, value: waarde, order: orden, values: waarden}}
samples:
  - call: echo
    args: [&full [-9223372036854775808, 1e300, true, "é\"\n<", [.inf, -.inf, 0.1, 3], [[], [1]], [[1, a], [2, b]], {a: false, b: true}, {1: null, 2: [], 3: [4]}, 0]]
    returns: *full
  - call: echo
    args: [&empty [0, 0, false, "", [], [], [], {}, {}, null]]
    returns: *empty
  - {call: len, args: [[1], [2, 3], 4, 5], returns: 3}
  - {call: len, args: [[], [], 0, 0], raises: {message: nothing}}
  - {call: order, args: [[2, 1]], changes: {values: [1, 2]}}
  - {call: order, args: [[]], raises: {message: empty}}
  - {call: greet, input: "you\n", prints: "hello you\n"}
