# The editor that the VS Code extension is tested in.
channels: [conda-forge, nodefaults]
dependencies:
  - code-server 4.114.*
