format: 1
limits: {time: 1s, memory: 128MiB, output: 4MiB}
samples:
  - {input: "1 2\n", output: "3\n"}
