format: 1
title: Conveyor
points: 100
statement: |
  A conveyor belt carries parcels in a row, and has room for only so many.
  Workers load and unload it at both ends. A parcel is known by its number,
  and two parcels may have the same one.

  ## Task

  Write a class `Conveyor`. Its constructor takes `room`, the most parcels that
  the belt can hold, and makes an empty belt. It has these methods:

  - `add_front(parcel)` and `add_back(parcel)` put a parcel on one end. If there
    is no room, they end in an error with the message `full`.
  - `add_all(parcels)` puts some parcels on the back, in their order. If they do
    not all fit, it ends in the error `full`, and adds none of them.
  - `take_front()` and `take_back()` take the parcel off one end, and return its
    number. If there is none, they end in an error with the message `empty`.
  - `size()` returns how many parcels are on the belt.
  - `parcels()` returns the parcels from front to back, as anything that can be
    iterated.
  - `copy()` returns a new belt with the same room and the same parcels. What
    happens to one of the two afterwards does not change the other.

  A belt can still be used after an error, and is then as it was before. Spell
  the names as is usual in your language, such as `addFront` in Java.
classes:
  - name: Conveyor
    new: {params: [{name: room, type: int, range: [1, 1000]}]}
    methods:
      - {name: add_front, params: [&parcel {name: parcel, type: int, range: [0, 1000000]}], raises: true}
      - {name: add_back, params: [*parcel], raises: true}
      - name: add_all
        params: [{name: parcels, type: list<int>, length: [0, 1000], items: {range: [0, 1000000]}}]
        raises: true
      - {name: take_front, returns: int, raises: true}
      - {name: take_back, returns: int, raises: true}
      - {name: size, returns: int}
      - {name: parcels, returns: iterable<int>}
      - {name: copy, returns: Conveyor}
samples:
  - steps:
      - {new: Conveyor, args: [3]}
      - {call: add_back, args: [7]}
      - {call: add_back, args: [8]}
      - {call: add_front, args: [6]}
      - {call: parcels, returns: [6, 7, 8]}
      - {call: take_back, returns: 8}
      - {call: size, returns: 2}
  - steps:
      - {new: Conveyor, args: [1]}
      - {call: take_front, raises: {message: empty}}
      - {call: add_all, args: [[4]]}
      - {call: add_back, args: [5], raises: {message: full}}
      - {call: take_front, returns: 4}
  - steps:
      - {new: Conveyor, args: [2], as: belt}
      - {call: add_back, args: [1]}
      - {call: copy, as: twin}
      - {object: twin, call: parcels, returns: [1]}
      - {object: belt, call: size, returns: 1}
