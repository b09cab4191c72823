#!/usr/bin/env bash
# action.yml, the release workflow and the documented workflows pass actionlint.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../support/common.sh"

PATH=$("$PROJECT/scripts/install-tools" checks)/bin:$PATH

mkdir -p action .github/workflows
cp "$PROJECT/action.yml" action/
cp "$PROJECT"/.github/workflows/*.yml .github/workflows/
use_local_action() { sed 's|OWNER/cudalint@v[0-9.]*|./action|'; }
documented ci.md '## GitHub Actions' | use_local_action >.github/workflows/annotations.yml
documented ci.md '### Code scanning' | use_local_action >.github/workflows/scanning.yml
documented ci.md '### With the wheel' | use_local_action >.github/workflows/wheel.yml
# Of an action, actionlint reads the metadata but not the steps, so it gets those as a workflow.
"$(python_with yaml)" "$PROJECT/tests/integration/support/run_ci.py" as-workflow action >.github/workflows/steps.yml
expect 0 actionlint

# It does read the action: an input that is not there is an error.
sed -i 's/paths:/pathz:/' .github/workflows/annotations.yml
expect 1 actionlint
shows 'pathz'
