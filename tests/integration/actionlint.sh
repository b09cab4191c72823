#!/usr/bin/env bash
# action.yml and the documented workflows pass actionlint. Debian has no package of it, so it comes
# from conda-forge, into the build folder, if micromamba is at hand.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/support/common.sh"

tools=$(dirname "$CUDALINT")/actionlint
PATH=$PATH:$tools/bin
if ! command -v actionlint >/dev/null; then
    if ! command -v micromamba >/dev/null || ! timeout 300 micromamba create -y -q -p "$tools" -c conda-forge actionlint; then
        echo "skipped: actionlint is not installed, and micromamba could not install it"
        exit 77
    fi
fi

mkdir -p action .github/workflows
cp "$PROJECT/action.yml" action/
use_local_action() { sed 's|OWNER/cudalint@v0.1.0|./action|'; }
documented ci.md '## GitHub Actions' | use_local_action >.github/workflows/annotations.yml
documented ci.md '### Code scanning' | use_local_action >.github/workflows/scanning.yml
# Of an action, actionlint reads the metadata but not the steps, so it gets those as a workflow.
"$(python_with yaml)" "$PROJECT/tests/integration/support/run_ci.py" as-workflow action >.github/workflows/steps.yml
expect 0 actionlint

# It does read the action: an input that is not there is an error.
sed -i 's/paths:/pathz:/' .github/workflows/annotations.yml
expect 1 actionlint
shows 'pathz'
