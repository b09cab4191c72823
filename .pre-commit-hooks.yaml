# require_serial: cudalint has workers of its own, and follows calls between the files of one run.
# verbose: pre-commit would otherwise hide the notice of a partly analysed file when the hook passes.
- id: cudalint
  name: cudalint
  description: Find races, memory faults, missing synchronization and wrong timings in CUDA code. Builds itself on first use.
  entry: scripts/pre-commit-hook
  language: script
  files: &sources \.(cu|cuh|c|cc|cpp|cxx|h|hh|hpp|hxx)$
  require_serial: true
  verbose: true

- id: cudalint-system
  name: cudalint
  description: The same, with the cudalint that is on PATH.
  entry: cudalint
  language: system
  files: *sources
  require_serial: true
  verbose: true
