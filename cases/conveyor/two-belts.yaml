- name: belts-share-nothing
  steps:
    - {new: Conveyor, args: [2], as: a}
    - {object: a, call: add_back, args: [1]}
    - {new: Conveyor, args: [1], as: b}
    - {object: b, call: size, returns: 0}
    - {object: b, call: add_back, args: [2]}
    - {object: a, call: add_back, args: [3]}
    - {object: a, call: parcels, returns: [1, 3]}
    - {object: b, call: parcels, returns: [2]}
- name: copy-is-its-own
  steps:
    - {new: Conveyor, args: [3], as: a}
    - {object: a, call: add_all, args: [[1, 2]]}
    - {object: a, call: copy, as: b}
    - {object: b, call: take_back, returns: 2}
    - {object: b, call: add_back, args: [9]}
    - {object: a, call: parcels, returns: [1, 2]}
    - {object: a, call: add_front, args: [8]}
    - {object: b, call: parcels, returns: [1, 9]}
- name: copy-keeps-the-room
  steps:
    - {new: Conveyor, args: [3], as: a}
    - {object: a, call: add_front, args: [1]}
    - {object: a, call: add_front, args: [2]}
    - {object: a, call: copy, as: b}
    - {object: b, call: parcels, returns: [2, 1]}
    - {object: b, call: add_back, args: [3]}
    - {object: b, call: add_back, args: [4], raises: {message: full}}
    - {object: a, call: size, returns: 2}
