- name: empty-tree
  call: prune
  args: [[], 0]
  returns: []
- name: just-enough
  call: prune
  args: [[3, 3, 2], 3]
  returns: [3, 3]
- name: zero-stays
  call: prune
  args: [[0, 0, -1], 0]
  returns: [0, 0]
- name: saved-by-a-cut
  call: prune
  args: [[1, 2, null, -9], 1]
  returns: [1, 2]
- name: carried-by-its-branch
  call: prune
  args: [[1, -2, null, 5], 1]
  returns: [1, -2, null, 5]
- name: good-branch-goes-with-its-parent
  call: prune
  args: [[9, -8, 1, 4, 2], 1]
  returns: [9, null, 1]
- name: negative-least
  call: prune
  args: [[-1, -2, -5, -1, null, null, 1], -3]
  returns: []
- name: cut-branch-counts-for-nothing
  call: prune
  args: [[2, null, 1, 1, 1], 2]
  returns: [2]
- name: the-root-goes
  call: prune
  args: [[-9, 4, 4], 0]
  returns: []
- name: bushy
  call: prune
  args: [[0, 6, -1, 9, 2, null, null, 0, 8, 5, -3, -4, null, 5, null, 4, 4, null, 1, 8, null, null, 3, -1, null,
    null, -2, 0, 3, null, null, null, null, null, null, 2, 5, -1, -3, 3, 8, null, null, 9, -3, null, null, -4, -5,
    null, 0, null, 3, null, -1, 2, null, 7, null, null, null, 9, null, null, null, null, 8, null, 1, null, null,
    null, null, 5, null, null, -6], 2]
  returns: [0, 6, null, 9, 2, 0, 8, 5, -3, -4, null, 5, null, 4, 4, null, 1, 8, null, null, 3, null, null, null, -2,
    null, 3, null, null, null, null, 2, 5, 3, 8, null, null, 9, null, null, 0, null, 3, null, -1, 9, null, null,
    null, null, 8, null, null, 5]
- name: wide-yields
  call: prune
  args: [[317, 533, -549, 259, -273, 200, 294, 798, -387, 168, null, -438, 715, null, 902, -149, null, 594, -530,
    401, 668, null, 298, -497, null, 368, 603, null, null, null, null, null, null, 6, null, null, null, -693, -443,
    96, -627, -408, null, 85, -583, 558, 461, null, -480, -90, null, null, null, null, null, -487, 674, -236, null,
    null, null, 93, null, 840, -535, null, -624, 802, null, null, null, null, 417, -121, -285, null, 859, null, -21,
    -76, null, null, null, null, null, -614, -45, -31, -543, 261, null, null, 133, -75, null, null, null, null,
    -365, null, null, null, null, -340, -429, -608, null, null, null, 565], -100]
  returns: [317, 533, -549, 259, -273, 200, 294, 798, -387, 168, null, -438, 715, null, 902, null, null, 594, null,
    401, 668, null, 298, null, null, 368, 603, null, null, 6, null, null, null, null, -443, -408, null, 85, null,
    558, 461, -90, null, null, 674, null, null, 93, null, 840, null, 802, null, null, 417, null, 859, null, -21,
    null, null, null, -45, null, 133, -75, null, null, null, null, null, 565]
- name: deep
  call: prune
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
    2], -6]
  returns: [-2, 5, null, null, 3, 0, null, -2, null, null, -1, 3, null, 5, null, null, 3, 3, null, 2, null, null, 2,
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
    2]
