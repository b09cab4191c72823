#!/usr/bin/env bash
# The documented set-up in headless Neovim, whichever version is first on PATH.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/support/common.sh"

export XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch XDG_STATE_HOME=$scratch
if nvim --clean --headless -c 'execute has("nvim-0.11") ? "quit" : "cquit"'; then
    documented editors.md '## Neovim' >"$scratch/init.lua"
else
    documented editors.md 'For Neovim 0.7 to 0.10:' >"$scratch/init.lua"
fi
write_source 'my src/bench.cu'
expect 0 nvim --headless -n -i NONE -u "$scratch/init.lua" 'my src/bench.cu' -S "$PROJECT/tests/integration/editors/neovim.lua"
shows 'all steps passed'

# What Neovim saved after "suppress here" is clean on the command line too.
grep -q 'NOLINT(cudalint-timer-misses-work)' 'my src/bench.cu' || fail "no suppression was saved"
expect 0 cudalint 'my src/bench.cu'
