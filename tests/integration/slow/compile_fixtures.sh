#!/usr/bin/env bash
# Every fixture compiles with the real nvcc. Needs no GPU.
set -euo pipefail

if ! command -v nvcc >/dev/null; then
    echo "skipped: there is no nvcc on PATH"
    exit 77
fi

# Stopping at PTX checks host and device code alike, in half a build's time.
printf '%s\0' "$PROJECT"/fixtures/*/{bad,good}.cu | xargs -0 -n 1 -P "$(nproc)" nvcc -std=c++17 --ptx -o - >/dev/null
