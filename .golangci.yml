version: "2"
linters:
  default: standard
  disable: [govet] # go vet has a step of its own
  enable: [errorlint, lll, revive, unconvert]
  settings:
    errcheck:
      # A Close that can lose data is checked where it is called.
      exclude-functions: [fmt.Fprintf, fmt.Fprintln, fmt.Fprint]
    lll:
      line-length: 120
      tab-width: 4
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
