# For programs that work hard to reach a limit other than time.
format: 1
limits: {time: 10s, memory: 128MiB, output: 4MiB}
samples:
  - {input: "1 2\n", output: "3\n"}
