- name: all-five-dice-1
  args: [[42, 22, 11, 63], [5, 4, 4, 5, 4]]
  returns: [0, 1, 2, 3, 4]
- name: all-five-dice-2
  args: [[363, 75, 0, 17], [3, 3, 3, 3, 3]]
  returns: [0, 1, 2, 3, 4]
- name: dice-out-of-order
  args: [[7, 97, 32, 66], [5, 3, 2, 4, 6]]
  returns: [1, 3]
- name: large-totals
  args: [[3179, 7782, 3891, 10000], [4, 2, 2, 2, 4]]
  returns: [0, 1, 2, 3, 4]
- name: one-die-is-too-few
  args: [[3, 0, 1, 0], [1, 1, 2, 2, 2]]
  returns: [2, 3, 4]
- name: outcomes-are-not-equally-likely
  args: [[0, 5920, 206, 247], [4, 4, 4, 3, 3]]
  returns: [3, 4]
- name: three-dice-1
  args: [[1821, 6467, 6759, 0], [1, 4, 5, 6, 3]]
  returns: [1, 2, 4]
- name: two-dice-1
  args: [[2, 0, 10000, 7999], [2, 2, 4, 4, 2]]
  returns: [2, 3]
