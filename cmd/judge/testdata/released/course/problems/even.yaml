title: Even
statement: Print any even number.
points: 5
checker: {program: programs/even, protocol: testlib, language: go, time: 20s, memory: 512MiB}
samples:
  - {input: "1\n"}
hidden:
  - {input: "3\n", checker_args: [quietly]}
