- id: gridls
  name: gridls
  description: Check text level files. Files of no format are skipped.
  entry: gridls check --skip-unknown
  language: rust
  types: [file]
  require_serial: true
