#!/usr/bin/env bash
# Editors that read the ordinary output: Vim's quickfix list, and a VS Code task's problem matcher.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/support/common.sh"

write_source 'src/my bench.cu'
printf '#include "absent.h"\nint n = ABSENT;\n' >src/partial.cu

documented editors.md '## Vim' >"$scratch/vimrc"
cat >"$scratch/list.vim" <<'EOF'
silent make src/*.cu
let places = filter(getqflist(), 'v:val.valid')
call writefile(map(places, 'bufname(v:val.bufnr) . "|" . v:val.lnum . "|" . v:val.col . "|" . v:val.text'), 'list')
qall!
EOF
SHELL=/bin/bash vim -N -n -es -i NONE -u "$scratch/vimrc" -S "$scratch/list.vim" </dev/null >/dev/null 2>&1 || true
output=$(<list)
shows 'src/my bench.cu|10|17| warning: '
shows 'src/my bench.cu|7|18| note: '
while IFS='|' read -r file _; do
    [[ -f $file ]] || fail "the quickfix list names '$file', which is no file:"$'\n'"$output"
done <list

documented editors.md '### A whole project' >tasks.json
expect 0 python3 - <<'EOF'
import json, re, subprocess
[task] = json.load(open("tasks.json"))["tasks"]
pattern = task["problemMatcher"]["pattern"]
run = subprocess.run([task["command"], *task["args"]], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
for line in run.stdout.splitlines():
    if match := re.search(pattern["regexp"], line):
        print(*(match[pattern[field]] for field in ("file", "line", "column", "severity", "code", "message")), sep="|")
EOF
shows 'src/my bench.cu|10|17|warning|timer-misses-work|timer stops'
[[ $output != *$'\n'* ]] || fail "more than one problem in:"$'\n'"$output"
