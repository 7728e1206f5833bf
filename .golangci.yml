version: "2"
linters:
  default: standard
  disable: [govet] # go vet has a step of its own
  enable: [errorlint, revive, unconvert]
  settings:
    errcheck:
      # A Close that can lose data is checked where it is called.
      exclude-functions: [fmt.Fprintf, fmt.Fprintln, fmt.Fprint]
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
