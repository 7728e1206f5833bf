title: Ask
statement: Answer the number that you are sent with its double.
points: 5
interactor: {program: programs/ask.go, args: [once, politely], time: 30s, memory: 1GiB}
samples:
  - {input: "1\n"}
hidden:
  - {input: "3\n"}
