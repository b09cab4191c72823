#!/usr/bin/env bash
# `pip install` from a git URL, which builds against the machine's libclang.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../support/common.sh"

release_project "$scratch/cudalint"
build_quickly
PATH=${PATH#*:}

# The environment borrows scikit-build-core, so that no package index is needed.
"$("$PROJECT/scripts/install-tools" wheel)/bin/python" -m venv --system-site-packages "$scratch/venv"
expect 0 "$scratch/venv/bin/pip" install --no-index --no-build-isolation --no-cache-dir \
    "git+file://$scratch/cudalint@v$("$PROJECT/scripts/version")"
rm -rf "$scratch/cudalint"

write_source bench.cu
expect 1 "$scratch/venv/bin/cudalint" bench.cu
shows 'bench.cu:10:17: warning'
check_verify "$scratch/venv"

expect 0 "$scratch/venv/bin/pip" uninstall --yes cudalint
expect 0 find "$scratch/venv" -type f -ipath '*cudalint*'
[[ -z $output ]] || fail "these were left behind: $output"
