#!/usr/bin/env bash
# The formats for programs, read by independent parsers. Set SARIF_SCHEMA to the path of OASIS's
# schema to validate against that as well.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/support/common.sh"

write_source bench.cu
documented output.md '## full and concise' >documented.txt
documented output.md '## json' >documented.json
"$(python_with jsonschema)" "$PROJECT/tests/integration/formats/check.py"
