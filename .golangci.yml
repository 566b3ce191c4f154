version: "2"
run:
  tests: true
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - nilerr
    - revive
    - testifylint
    - unconvert
    - unparam
  settings:
    misspell:
      mode: restricted
      ignore-rules: [colour, colours]
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
