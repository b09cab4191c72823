#!/usr/bin/env bash
# The runner builds from its own sources alone, as on a GPU machine with no libclang or other library.
set -euo pipefail

build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT

cmake -S "$PROJECT" -B "$build" -DCUDALINT_VERIFY_ONLY=ON -DCMAKE_BUILD_TYPE=Debug >/dev/null
if grep -iE '^[^/#=]*(clang|pkg_?config)[^=]*=' "$build/CMakeCache.txt"; then
    echo "the configuration looked for a library"
    exit 1
fi
cmake --build "$build" >/dev/null
"$build/cudalint-verify" --version | grep '^cudalint-verify [0-9]'
