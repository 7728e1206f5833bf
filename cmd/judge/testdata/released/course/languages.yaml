python: {flags: []}
