# The linters and the Node.js that Debian has in no version, or in too old a one.
channels: [conda-forge, nodefaults]
dependencies:
  - actionlint
  - nodejs 22.*
  - ruff 0.16.*
