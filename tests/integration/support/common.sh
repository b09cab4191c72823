#!/usr/bin/env bash
# Sourced by the integration tests: a scratch folder to work in, a faulty source, and assertions.
set -euo pipefail

scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/project"
cd "$scratch/project"
PATH=$(dirname "$CUDALINT"):$PATH
export PYTHONDONTWRITEBYTECODE=1

# The user's own git settings, and those of a hook that runs these tests, stay out.
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
export GIT_CONFIG_GLOBAL=$scratch/gitconfig GIT_CONFIG_NOSYSTEM=1
git config --global user.name test
git config --global user.email test@example.invalid
git config --global init.defaultBranch main
git init -q

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Runs a command that must end with the given status, and leaves what it printed in $output.
expect() {
    local wanted=$1 status=0
    shift
    output=$("$@" 2>&1) || status=$?
    ((status == wanted)) || fail "status $status, not $wanted, from: $*"$'\n'"$output"
}

shows() { [[ $output == *"$1"* ]] || fail "no '$1' in:"$'\n'"$output"; }
lacks() { [[ $output != *"$1"* ]] || fail "'$1' in:"$'\n'"$output"; }

# Prints the first fenced block that follows the line HEADING in docs/PAGE, so that what is tested
# is what users paste.
documented() {
    awk -v heading="$2" '
        $0 == heading { found = 1 }
        found && /^```/ { if (inside) exit; inside = 1; next }
        inside { print; printed = 1 }
        END { exit !printed }' "$PROJECT/docs/$1" || fail "docs/$1 has no block under '$2'"
}

# Writes a source whose line 10 has a timer-misses-work finding, unless a statement to put on line 9
# is given.
write_source() {
    mkdir -p "$(dirname "$1")"
    cat >"$1" <<EOF
#include <chrono>
#include <cstdio>
using Clock = std::chrono::steady_clock;
static __global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }
void measure(float *image)
{
    auto start = Clock::now();
    blur<<<1, 256>>>(image);
    ${2-}
    auto stop = Clock::now();
    printf("%ld\n", (long)(stop - start).count());
}
EOF
}

# Copies what a clone of the project needs in order to build.
copy_project() {
    mkdir -p "$1"
    tar -C "$PROJECT" -c --exclude=./.git --exclude='./build*' --exclude=./shared --exclude=dist \
        --exclude=node_modules . | tar -C "$1" -x
}

# Makes of that copy a repository with the version's tag.
release_project() {
    copy_project "$1"
    git -C "$1" init -q
    git -C "$1" add -A
    git -C "$1" commit -qm release
    git -C "$1" tag "v$("$PROJECT/scripts/version")"
}

# For a test of the way to a binary: CMake then compiles without optimising, several times as fast.
build_quickly() {
    printf '#!/bin/sh\nexec "$@" -O0\n' >"$scratch/unoptimised"
    chmod +x "$scratch/unoptimised"
    export CMAKE_C_COMPILER_LAUNCHER=$scratch/unoptimised
}

# The cudalint-verify in this prefix has all that it needs, up to the GPU.
check_verify() {
    local file
    for file in fixtures/verify.h fixtures/timer-misses-work/bad.cu results.txt libcudalint-probe.so; do
        [[ -f $1/lib/cudalint/$file ]] || fail "$1 has no lib/cudalint/$file"
    done
    CUDA_VISIBLE_DEVICES='' expect 77 "$1/bin/cudalint-verify" timer-misses-work
    expect 2 "$1/bin/cudalint-verify" no-such-rule
    shows 'is neither a rule nor a folder'
}

# Debian's Python modules belong to its own interpreter, which need not be first on PATH.
python_with() {
    local python
    for python in python3 /usr/bin/python3; do
        if "$python" -c "import $1" 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    fail "no Python has the module $1; run scripts/install-deps test"
}
