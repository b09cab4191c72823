#!/usr/bin/env bash
# The language server, message by message.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/support/common.sh"

python3 -m unittest discover -s "$PROJECT/tests/integration/lsp" "$@"
