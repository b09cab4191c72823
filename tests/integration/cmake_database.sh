#!/usr/bin/env bash
# The compilation database that CMake writes for nvcc, with its options files.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/support/common.sh"

if ! command -v nvcc >/dev/null; then
    echo "skipped: no nvcc"
    exit 77
fi

# Only the target's own define and include directory lead to the fault.
write_source 'far, away/include/measure.inc'
write_source src/decoy/measure.inc 'cudaDeviceSynchronize();'
printf '#if TIMED == 2\n#include <measure.inc>\n#endif\n' >'src/my bench.cu'
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.18)
project(app CUDA)
add_library(app STATIC "src/my bench.cu")
target_compile_definitions(app PRIVATE TIMED=2 NAME="a b")
target_include_directories(app PRIVATE "far, away/include")
target_compile_options(app PRIVATE -lineinfo --expt-relaxed-constexpr -Xcompiler=-Wall,-fPIC)
END

expect 0 cudalint src
expect 0 cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_CUDA_ARCHITECTURES=80
expect 1 cudalint --strict src
shows 'far, away/include/measure.inc:10:'
