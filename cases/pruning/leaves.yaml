- name: only-a-root
  call: leaves
  args: [[7]]
  returns: [7]
- name: one-branch-is-no-leaf
  call: leaves
  args: [[1, 2, null, null, 3]]
  returns: [3]
- name: not-by-level
  call: leaves
  args: [[1, 2, 3, 4, 5]]
  returns: [4, 5, 3]
- name: equal-leaves
  call: leaves
  args: [[0, 0, 0, null, 0, 0, 0]]
  returns: [0, 0, 0]
- name: bushy-leaves
  call: leaves
  args: [[74, 74, 32, 22, 51, -88, 64, 21, 52, -16, -55, null, -43, null, null, null, -35, null, null, null, null,
    -1, -90, 20, 36, null, null, -10, -63, 50, 6, 94, null, -47, null, 19, -38, -73, 0, null, 82, 10, 82, null, -28,
    -84, null, 4, null, 10, null, -13, -97, -35, null, -16, 86, null, null, 77, null, null, null, null, null, -44,
    null, 63, null, -99, null, null, 29, null, null, null, -71, 77, null, null, null, null, -56, null, -88, null,
    null, null, null, null, -70, 73]]
  returns: [-35, 52, -16, -56, -88, -99, 29, -35, -70, 73, 10, 77, -28, -84, 64]
- name: deep-leaf
  call: leaves
  args: [[-2, 5, null, null, 3, 0, null, -2, null, null, -1, 3, null, 5, null, null, 3, 3, null, 2, null, null, 2,
    -3, null, 2, null, null, -2, -1, null, 5, null, null, -2, 5, null, 4, null, null, 3, 1, null, 1, null, null, -1,
    5, null, 3, null, null, 2, -2, null, 3, null, null, 3, 3, null, 4, null, null, 3, 2, null, -2, null, null, -2,
    2, null, 5, null, null, 0, 0, null, 3, null, null, 2, -2, null, -1, null, null, 0, 2, null, -2, null, null, 0,
    -2, null, -2, null, null, 0, 4, null, -2, null, null, 3, 0, null, 1, null, null, 3, -2, null, 1, null, null, 5,
    2, null, 1, null, null, 4, 3, null, 3, null, null, -2, -1, null, 0, null, null, 5, -2, null, 1, null, null, 0,
    -3, null, -3, null, null, 1, 5, null, 3, null, null, 2, 1, null, 0, null, null, 0, -3, null, -1, null, null, 2,
    -2, null, -3, null, null, 0, 4, null, 5, null, null, 1, 0, null, 3, null, null, 2, -1, null, -1, null, null, 2,
    -3, null, 3, null, null, -1, 3, null, -3, null, null, 3, 1, null, -3, null, null, 2, 5, null, -1, null, null,
    -3, 4, null, 1, null, null, -3, 2, null, -2, null, null, 0, 1, null, 4, null, null, -2, 5, null, 3, null, null,
    -3, -3, null, 4, null, null, 0, 4, null, 1, null, null, -2, -3, null, 1, null, null, 3, 5, null, -2, null, null,
    0, 4, null, 0, null, null, 3, 1, null, 4, null, null, 1, 3, null, -2, null, null, -1, -2, null, -1, null, null,
    2, 0, null, -2, null, null, 3, 3, null, -2, null, null, 2, 5, null, 2, null, null, -3, 5, null, 4, null, null,
    -3, 4, null, 4, null, null, -1, -2, null, 2, null, null, -2, -2, null, -2, null, null, -3, 4, null, 2, null,
    null, -3, -1, null, -2, null, null, 1, 3, null, -3, null, null, 4, 0, null, 2, null, null, 3, -1, null, -3,
    null, null, 5, 1, null, 5, null, null, 0, 4, null, -3, null, null, 1, -1, null, 0, null, null, 4, 4, null, -2,
    null, null, -3, 4, null, 1, null, null, 1, 0, null, 3, null, null, 3, -1, null, 5, null, null, 3, 5, null, -2,
    null, null, 5, 0, null, -1, null, null, -1, 4, null, -1, null, null, 2, 4, null, 0, null, null, 3, -3, null, -3,
    null, null, 0, -1, null, 5, null, null, 3, -2, null, -2, null, null, -2, 4, null, -2, null, null, 0, -3, null,
    4, null, null, 0, 4, null, -1, null, null, 1, -2, null, -1, null, null, -3, -1, null, -1, null, null, -1, 5,
    null, 4, null, null, 1, 0, null, -3, null, null, 3, -3, null, 4, null, null, 4, 0, null, 5, null, null, 3, -3,
    null, -2, null, null, 0, -1, null, 4, null, null, -3, -3, null, 5, null, null, 5, 5, null, -2, null, null, 4, 4,
    null, 4, null, null, -2, 4, null, -1, null, null, 5, 3, null, 3, null, null, 5, 4, null, -3, null, null, -3, -3,
    null, 0, null, null, 3, 0, null, 0, null, null, 3, 3, null, -3, null, null, 3, 3, null, 0, null, null, 4, -1,
    null, 3, null, null, 4, 0, null, 2, null, null, -3, 3, null, 1, null, null, 4, -3, null, 3, null, null, 0, -3,
    null, 0, null, null, 5, -3, null, 5, null, null, -1, 4, null, 5, null, null, 5, -2, null, 4, null, null, 4, -3,
    null, 5, null, null, -1, 3, null, 0, null, null, 5, -2, null, 1, null, null, 3, 3, null, 2, null, null, 3, 3,
    null, -3, null, null, 3, -1, null, 0, null, null, 5, 3, null, 4, null, null, -2, 3, null, -3, null, null, 3, -1,
    null, -1, null, null, -1, -2, null, 0, null, null, 2, 2, null, 2, null, null, 2, -3, null, 3, null, null, 3, -1,
    null, 2, null, null, 0, -1, null, 5, null, null, -3, -1, null, 3, null, null, -3, 4, null, 1, null, null, -2,
    -2, null, 4, null, null, -3, -2, null, 2, null, null, 2, 4, null, 0, null, null, 4, -1, null, 3, null, null, 5,
    -3, null, -2, null, null, 4, 4, null, -2, null, null, -2, 1, null, 0, null, null, -1, 1, null, -2, null, null,
    -3, -1, null, -2, null, null, -2, 0, null, 1, null, null, 1, 3, null, 5, null, null, 1, 1, null, 0, null, null,
    1, 3, null, 1, null, null, 3, -2, null, -1, null, null, 5, 5, null, -3, null, null, 2, -3, null, -2, null, null,
    -1, 5, null, 4, null, null, -2, 3, null, -1, null, null, 3, 0, null, -3, null, null, -3, -1, null, -1, null,
    null, -3, -1, null, 2, null, null, 0, 3, null, 5, null, null, -2, -1, null, -2, null, null, -2, 0, null, -3,
    null, null, 1, 5, null, 3, null, null, 0, 5, null, 1, null, null, 2, 5, null, -1, null, null, -3, 0, null, 1,
    null, null, -2, -3, null, 4, null, null, 3, 3, null, 4, null, null, -3, 1, null, 3, null, null, 4, -2, null, 3,
    null, null, 2, 0, null, -2, null, null, 3, 2, null, 1, null, null, 5, 4, null, -2, null, null, 3, 5, null, 4,
    null, null, 3, 2, null, 4, null, null, -3, 5, null, -1, null, null, 5, -3, null, -2, null, null, -1, -1, null,
    -1, null, null, 1, -2, null, 1, null, null, 0, 2, null, -1, null, null, 2, 4, null, -1, null, null, 2, -2, null,
    -3, null, null, 5, 0, null, 3, null, null, 5, -3, null, 0, null, null, 2, 4, null, -3, null, null, 5, 5, null,
    2]]
  returns: [2]
