// Written by scripts/generate-docs. Do not edit.
