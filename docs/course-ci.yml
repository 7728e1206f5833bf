# Checks a course on every push. Copy it to .github/workflows/course.yml.
# The log and the report show hidden cases, so keep the repository private.
name: course

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      # Under --strict every reference needs its toolchain. Add a step for any that "judge doctor" does not find.
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false

      # Name a release in place of "latest" to keep one judge for a whole term.
      - name: Install judge
        run: go install github.com/judge/judge/cmd/judge@latest

      - name: Check the specs and the references
        run: judge verify --strict --junit verify.xml

      # The audit changes a Go or Python reference, so it passes over a problem that has none.
      - name: Look for bugs that the cases miss
        run: |
          shopt -s nullglob
          status=0
          for folder in reference/*/; do
            references=("$folder"*.{go,py} "$folder"ac/*.{go,py})
            # Nor does it change the reference of a problem with suites.
            if grep -qs '^suites:' problems/"$(basename "$folder")".{yaml,yml}; then
              continue
            fi
            if [ "${#references[@]}" -gt 0 ]; then
              judge audit "$(basename "$folder")" || status=1
            fi
          done
          exit "$status"

      - name: Keep the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: verify-report
          path: verify.xml
