- name: close-choices-1
  args: [[2558, 4312, 4072, 5123], [3, 3, 3, 3, 3]]
  returns: [0, 1, 2, 3, 4]
- name: exact-tie-1
  args: [[10000, 8749, 10000, 1000], [6, 6, 4, 4, 4]]
  returns: [0, 1]
- name: exact-tie-2
  args: [[16, 40, 0, 32], [5, 1, 2, 3, 4]]
  returns: [0, 2, 3]
- name: exact-tie-3
  args: [[7, 10, 11, 11], [2, 3, 3, 5, 3]]
  returns: [0, 3]
- name: exact-tie-4
  args: [[6, 10000, 5000, 10000], [2, 3, 4, 4, 4]]
  returns: [0, 1, 2, 3, 4]
- name: exact-tie-5
  args: [[96, 58, 9, 44], [4, 2, 3, 2, 4]]
  returns: [0, 2]
- name: exact-tie-6
  args: [[7, 10000, 3, 5], [3, 3, 4, 5, 4]]
  returns: [0, 1, 3]
- name: near-tie-1
  args: [[5555, 4107, 462, 2082], [1, 1, 1, 1, 2]]
  returns: [0, 1, 2, 4]
- name: near-tie-2
  args: [[9, 8, 11, 13], [4, 4, 4, 4, 3]]
  returns: [0, 4]
- name: near-tie-3
  args: [[0, 100, 80, 20], [6, 2, 5, 3, 4]]
  returns: [2, 3, 4]
- name: near-tie-4
  args: [[0, 6140, 2898, 6675], [5, 5, 3, 5, 5]]
  returns: [0, 1, 2, 3, 4]
- name: near-tie-with-large-scores
  args: [[3404, 6105, 2429, 6106], [4, 2, 2, 2, 4]]
  returns: [0, 1, 4]
- name: tie-between-sizes
  args: [[84, 21, 100, 18], [2, 1, 1, 1, 2]]
  returns: [0, 1, 4]
- name: tie-with-a-prefix
  args: [[9050, 2446, 91, 1981], [4, 4, 5, 5, 2]]
  returns: [0, 1]
- name: tie-within-a-size
  args: [[1098, 8574, 4287, 10000], [4, 5, 5, 4, 4]]
  returns: [0, 1, 2, 3, 4]
