#!/usr/bin/env bash
# The packaged extension in a real VS Code.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../support/common.sh"

VSIX=$("$PROJECT/scripts/build-extension" "$scratch")
PATH=$("$PROJECT/scripts/install-tools" checks)/bin:$("$PROJECT/scripts/install-tools" editor)/bin:$PATH
export VSIX
node --test-reporter=spec "$PROJECT/packaging/vscode/test/extension.test.ts"
