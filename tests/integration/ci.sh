#!/usr/bin/env bash
# The steps of action.yml and the documented GitLab job. Their checkout is handed the binary under
# test as already built; pre_commit.sh tests the build that they share with the hook.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/support/common.sh"

checkout=$scratch/cudalint
copy_project "$checkout"
mkdir -p "$checkout/build-self/bin"
ln -s "$CUDALINT" "$checkout/build-self/bin/cudalint"
python=$(python_with yaml)
run_ci() { "$python" "$PROJECT/tests/integration/support/run_ci.py" "$@"; }
action() { run_ci action "$checkout" "$@"; }

write_source src/bench.cu
write_source 'more src/deep/clean.cu' 'cudaDeviceSynchronize();'

expect 0 action paths="'more src'" install=false
expect 0 cudalint --write-baseline 'old findings.json' .

# From here on, only the steps themselves can put cudalint on PATH.
PATH=${PATH#*:}

expect 1 action
shows '::warning '
shows 'file=src/bench.cu'
expect 1 action paths=$'"more src/**/*.cu"\nsrc/*.cu' format=concise
shows 'src/bench.cu:10:17: warning'
shows '2 files'
expect 0 action fail-on=error
expect 0 action baseline='old findings.json'
expect 0 action args='--ignore timer -- -DNAME="a b"'
expect 0 action format=sarif output=cudalint.sarif args=--exit-zero
grep -q '"ruleId": *"timer-misses-work"' cudalint.sarif || fail "no finding in the SARIF file"
expect 2 action paths="it's"
shows "the input 'paths' has an unclosed quote"

# shellcheck disable=SC2016
for input in paths format baseline fail-on args; do
    expect 2 action "$input"='$(touch ran) `touch ran`; touch ran'
    [[ ! -e ran ]] || fail "the input '$input' was run as code"
done

# The job's first two lines set up a bare image and fetch the checkout, which is here already.
documented ci.md '## GitLab CI' | sed "/- apt-get /d; /- git clone /d; s|/opt/cudalint|$checkout|g" >.gitlab-ci.yml
expect 1 run_ci gitlab .gitlab-ci.yml
shows 'src/bench.cu:10:17: warning'
shows '"check_name"'
