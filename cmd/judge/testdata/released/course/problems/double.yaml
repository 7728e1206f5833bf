title: Double
statement: Print twice the number that you read.
compare: exact
tolerance: 0.001
ignore_prompts: true
languages: [go]
generator: {program: programs/generate.go, args: [small]}
validators: [{program: programs/validate.go, args: [strict]}]
scoring: groups
groups:
  - {name: small, points: 40, scoring: per-case}
  - {name: large, points: 60, requires: [small]}
samples:
  - {input: "1\n", output: "2\n"}
hidden:
  - {name: two, group: small, input: "2\n", output: "4\n"}
  - {name: three, group: small, input: "3\n", output: "6\n", feedback: Try an odd number.}
