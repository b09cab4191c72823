#!/usr/bin/env bash
# Every fixture compiles with the real nvcc. Needs no GPU.
set -euo pipefail

if ! command -v nvcc >/dev/null; then
    echo "skipped: there is no nvcc on PATH"
    exit 77
fi
output=$(mktemp -d)
trap 'rm -rf "$output"' EXIT

# Stopping at PTX checks host and device code alike, in a fraction of a build's time.
for source in "$PROJECT"/fixtures/*/{bad,good}.cu; do
    nvcc -std=c++17 --ptx -o "$output/fixture.ptx" "$source"
done
