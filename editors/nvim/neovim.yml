# The globals that selene should know.
base: lua51
globals:
  vim:
    any: true
  error:
    args:
      - type: any
      - type: number
        required: false
