#!/usr/bin/env bash
# The documented Eglot set-up, and M-x compile, in batch Emacs.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/support/common.sh"

documented editors.md '## Emacs' >"$scratch/init.el"
write_source src/bench.cu
# Emacs gives its subprocesses a dumb terminal once it has started up, which a batch run never has.
TERM=dumb expect 0 emacs --batch --load "$scratch/init.el" --load "$PROJECT/tests/integration/editors/emacs.el"
shows 'compile visits bench.cu:10:16'
shows 'eglot shows a finding on line 10'
shows 'the fix wrote cuda'
