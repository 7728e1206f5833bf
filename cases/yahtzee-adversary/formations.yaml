- name: five-alike-is-a-full-house
  args: [[1098, 8573, 4287, 10000], [4, 5, 5, 4, 4]]
  returns: [0, 1, 3, 4]
- name: large-straight-is-also-small
  args: [[3761, 0, 3520, 3520], [1, 1, 1, 4, 5]]
  returns: [0, 1, 3]
- name: best-formation-counts
  args: [[79, 2, 4, 8], [6, 6, 5, 5, 5]]
  returns: [0, 2, 3, 4]
- name: five-alike-outscores-full-house
  args: [[10000, 9, 2, 11], [5, 4, 5, 4, 3]]
  returns: [0, 4]
- name: formations-do-not-add-up
  args: [[2805, 3051, 844, 2605], [2, 4, 4, 2, 2]]
  returns: [0, 1, 2, 3, 4]
- name: pair-inside-a-small-straight
  args: [[8, 11, 2, 2], [2, 3, 3, 3, 3]]
  returns: [0, 1, 2]
- name: gap-beside-a-small-straight
  args: [[874, 5440, 2720, 10000], [5, 5, 5, 5, 5]]
  returns: [0, 1, 2, 3]
- name: low-small-straight
  args: [[6441, 4622, 2311, 8148], [3, 3, 4, 2, 4]]
  returns: [0, 1, 2, 3, 4]
- name: middle-small-straight
  args: [[4, 0, 3, 0], [1, 1, 2, 1, 2]]
  returns: [0, 2, 4]
- name: high-small-straight
  args: [[6038, 3018, 1509, 5305], [3, 3, 3, 5, 3]]
  returns: [0, 1, 2, 3, 4]
- name: low-large-straight
  args: [[95, 65, 0, 49], [4, 6, 6, 6, 6]]
  returns: [1, 2, 3]
- name: high-large-straight
  args: [[10000, 10000, 7, 7821], [1, 3, 4, 5, 2]]
  returns: [1, 2, 3, 4]
- name: straights-do-not-wrap
  args: [[2, 2, 3, 1], [2, 4, 1, 6, 3]]
  returns: [1, 4]
- name: straight-needs-every-value
  args: [[2883, 10000, 1, 3349], [2, 2, 5, 1, 4]]
  returns: [2, 4]
- name: four-alike-is-no-full-house
  args: [[4, 1, 6, 9], [5, 3, 5, 4, 4]]
  returns: [1, 3, 4]
- name: full-house-needs-all-five
  args: [[10000, 3, 833, 1], [3, 5, 5, 4, 3]]
  returns: [0, 3]
- name: full-house-with-low-pair
  args: [[0, 2, 1, 1], [2, 1, 1, 2, 2]]
  returns: [0, 3, 4]
- name: full-house-with-high-pair
  args: [[10000, 8772, 5121, 8103], [4, 4, 4, 4, 4]]
  returns: [0, 1, 2, 3, 4]
