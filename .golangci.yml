version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # A terminal that cannot be written to has nobody to tell.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, crypto/rand.Read]
  exclusions:
    presets: [std-error-handling]
    rules:
      # Every intent has the same method, whether or not it can fail.
      - { linters: [unparam], text: '\.apply - result' }

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
