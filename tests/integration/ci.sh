#!/usr/bin/env bash
# The steps of action.yml and the documented GitLab job. Their checkout is handed the binary under
# test as already built; slow/pre_commit.sh tests the build that they share with the hook.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/support/common.sh"

checkout=$scratch/cudalint
copy_project "$checkout"
mkdir -p "$checkout/build-self/bin"
ln -s "$CUDALINT" "$checkout/build-self/bin/cudalint"
export GITHUB_STEP_SUMMARY=$scratch/summary.md GITHUB_SERVER_URL=https://forge.invalid GITHUB_REPOSITORY=a/b GITHUB_SHA=c0de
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

# A glob may match nothing, so long as something is linted. A plain name must exist.
expect 1 action paths='src/*.cu src/*.cuh'
shows "no file matches 'src/*.cuh'"
expect 2 action paths='src/*.cuh'
shows "nothing in the input 'paths' matches"
expect 2 action paths='src/*.cu absent.cu'

# The summary lists more findings than a step may annotate.
for number in {1..12}; do write_source "many/a, b|_$number.cu"; done
rm "$GITHUB_STEP_SUMMARY"
expect 1 action paths=many
output=$(<"$GITHUB_STEP_SUMMARY")
(($(grep -c ' | warning | timer-misses-work | timer stops' <<<"$output") == 12)) || fail "not 12 rows in: $output"
shows '| [many/a, b\|\_12.cu:10](https://forge.invalid/a/b/blob/c0de/many/a%2C%20b%7C_12.cu#L10) |'
rm -r many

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
