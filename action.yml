name: cudalint
description: Find races, memory faults, missing synchronization and wrong timings in CUDA code.
branding:
  icon: cpu
  color: green

inputs:
  paths:
    description: Files, directories and globs to lint, separated by spaces or lines. Quote a path that has spaces.
    default: .
  format:
    description: github (annotations), sarif, gitlab, json, concise or full.
    default: github
  output:
    description: Write the report to this file, not to the log.
    default: ''
  baseline:
    description: Report only the findings that are not in this baseline file.
    default: ''
  fail-on:
    description: The lowest severity that fails the step, warning or error.
    default: ''
  args:
    description: Further arguments, separated and quoted like paths.
    default: ''
  install:
    description: Whether to install the dependencies with apt and build cudalint. With false, the cudalint on PATH is used.
    default: 'true'

# Inputs reach the shell only through the environment, so that none can be run as code.
runs:
  using: composite
  steps:
    - name: Build cudalint
      if: inputs.install == 'true'
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/scripts/install-deps"
        binary=$("$GITHUB_ACTION_PATH/scripts/self-build")
        dirname "$binary" >>"$GITHUB_PATH"
    - name: Run cudalint
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        "$GITHUB_ACTION_PATH/scripts/github-action"
