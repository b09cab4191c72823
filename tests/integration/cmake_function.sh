#!/usr/bin/env bash
# `cmake --install`, and the installed cudalint_add_target in a user's project.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/support/common.sh"

build=$(dirname "$CUDALINT")
PATH=${PATH#*:}
expect 0 cmake --install "$build" --prefix "$scratch/staged"
prefix="$scratch/moved, prefix"
mv "$scratch/staged" "$prefix"

# The fault shows only with the target's own define and include directory.
write_source 'lib, 2/include/measure.inc'
printf '#ifdef TIMED\n#include <measure.inc>\n#endif\n' >'lib, 2/my bench.cu'
write_source 'lib, 2/late.cu'
write_source unbuilt.cu
write_source clean/clean.cu 'cudaDeviceSynchronize();'

# Without nvcc, CMake is told that the sources are C++. They are never compiled.
if command -v nvcc >/dev/null; then language=CUDA; else language=CXX; fi
cat >'lib, 2/CMakeLists.txt' <<EOF
add_library(app STATIC "my bench.cu")
set_source_files_properties("my bench.cu" late.cu PROPERTIES LANGUAGE $language)
target_compile_definitions(app PRIVATE TIMED)
target_include_directories(app PRIVATE include)
EOF
cat >CMakeLists.txt <<EOF
cmake_minimum_required(VERSION 3.20)
set(CMAKE_CUDA_ARCHITECTURES 80)
project(user $language)
add_subdirectory("lib, 2")
$(documented ci.md '## CMake')
target_sources(app PRIVATE "lib, 2/late.cu" \$<0:unbuilt.cu>)
cudalint_add_target(lint-clean PATHS clean)
cudalint_add_target(lint-errors OPTIONS --fail-on error)
EOF
expect 0 cmake -S . -B build -G 'Unix Makefiles' -DCMAKE_PREFIX_PATH="$prefix"

expect 2 cmake --build build --target lint
shows 'measure.inc:10:17: warning'
shows 'late.cu:10:17: warning'
lacks 'unbuilt.cu'
expect 0 cmake --build build --target lint-clean
expect 0 cmake --build build --target lint-errors
shows 'unbuilt.cu:10:17: warning'
lacks 'CMakeFiles/3'

echo 'cudalint_add_target(typo TARGETS ap)' >>CMakeLists.txt
expect 1 cmake build
shows "'ap' is not a target"
