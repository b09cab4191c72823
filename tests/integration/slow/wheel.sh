#!/usr/bin/env bash
# The wheel: in a root file system that has only glibc 2.28, on this machine, and as a pre-commit hook.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../support/common.sh"

wheel=$("$PROJECT/scripts/build-wheel" "$scratch")
tools=$("$PROJECT/scripts/install-tools" wheel)
(($(stat -c %s "$wheel") < 100000000)) || fail "the wheel has 100 MB or more"
PATH=${PATH#*:}

venv="$scratch/my venv"
"$tools/bin/python" -m venv "$venv"
expect 0 "$venv/bin/pip" install --no-index "$wheel"
expect 1 grep -rlF -e "$tools" -e "$PROJECT/" "$venv"/bin/cudalint* "$venv/lib/cudalint" "$venv/share"
check_verify "$venv"

cp -R "$PROJECT/fixtures" .
write_source wide.txt
iconv -t UTF-16 wide.txt >fixtures/wide.cu
findings() { "$@" --format concise --pedantic --coverage --exit-zero fixtures 2>&1; }
in_bare_root() {
    bwrap --ro-bind "$tools/x86_64-conda-linux-gnu/sysroot/lib64" /lib64 --ro-bind "$venv" /opt/venv \
        --bind "$PWD" /work --chdir /work --proc /proc --dev /dev --tmpfs /tmp --clearenv --setenv HOME /tmp "$@"
}

output=$(findings in_bare_root /opt/venv/bin/cudalint)
shows 'wide.cu:10:17: warning'
expect 0 diff <(findings "$CUDALINT" --cuda-path none) - <<<"$output"
expect 0 in_bare_root /opt/venv/bin/cudalint-verify --version
expect 0 in_bare_root --setenv LD_PRELOAD /opt/venv/lib/cudalint/libcudalint-probe.so /opt/venv/bin/cudalint --version
lacks 'ld.so'

# Here its C++ headers meet the machine's C library, and the CUDA Toolkit if there is one.
output=$(findings "$venv/bin/cudalint")
expect 0 diff <(findings "$CUDALINT") - <<<"$output"
rm -r fixtures

export PRE_COMMIT_HOME=$scratch/pre-commit PIP_NO_INDEX=1
documented pre-commit.md '## From the wheel' | sed "s|https://.*/$(basename "$wheel")|file://$wheel|" >.pre-commit-config.yaml
grep -qF "$wheel" .pre-commit-config.yaml || fail "docs/pre-commit.md does not name $(basename "$wheel")"
write_source src/bench.cu
git add -A
expect 0 pre-commit install
expect 1 git commit -m change
shows 'src/bench.cu:10:17: warning'
write_source src/bench.cu 'cudaDeviceSynchronize();'
expect 0 git commit -am change
