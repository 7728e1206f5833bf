title: Echo
statement: Print the files that the arguments name.
points: 10
scoring: all-or-nothing
raw_input: true
compare: icpc
checker_args: [case_sensitive, float_tolerance, "1e-4"]
files:
  shared.txt: {file: support/shared.txt}
samples:
  - {argv: [shared.txt], input: "unread\r\n", output: "1.5\n"}
hidden:
  - argv: [shared.txt, notes/own.txt]
    files: {notes/own.txt: "Text\n"}
    checker_args: [space_change_sensitive]
    output: "1.5\ntext\n"
