- id: gridls
  name: gridls
  description: Check text level files. Files of no format are skipped.
  entry: .github/pre-commit-hook check --skip-unknown
  language: script
  types: [file]
  require_serial: true
