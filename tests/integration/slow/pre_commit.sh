#!/usr/bin/env bash
# Both hooks of .pre-commit-hooks.yaml, with real pre-commit and a local git URL.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../support/common.sh"

export PRE_COMMIT_HOME=$scratch/pre-commit
release_project "$scratch/cudalint"
build_quickly

# Writes the documented configuration, with the given hook and its `args`.
configure() {
    documented pre-commit.md '## From this repository' |
        sed "s|https://github.com/OWNER/cudalint|file://$scratch/cudalint|; s|id: cudalint|id: $1|" >.pre-commit-config.yaml
    echo "        args: [${2-}]" >>.pre-commit-config.yaml
    git add .pre-commit-config.yaml
}

commit() { git add -A && git commit -m change; }

configure cudalint
expect 0 pre-commit install --install-hooks
clone=$(dirname "$(find "$PRE_COMMIT_HOME" -name .pre-commit-hooks.yaml)")
write_source src/bench.cu

# A missing dependency: the message names it, and a command that exists.
PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=$scratch/nothing expect 1 commit
shows 'Jansson'
shows "    $clone/scripts/install-deps"
[[ -x $clone/scripts/install-deps ]] || fail "the command that the hook names is not there"

# Two first uses at once: one builds, and both find the fault.
pre-commit run --files src/bench.cu >"$scratch/first" 2>&1 &
expect 1 pre-commit run --files src/bench.cu
wait $! && fail "the other first use passed"
output+=$'\n'$(<"$scratch/first")
(($(grep -c 'cudalint: building' <<<"$output") == 1)) || fail "not one build in: $output"
(($(grep -c 'src/bench.cu:10:17: warning' <<<"$output") == 2)) || fail "not two findings in: $output"

expect 1 commit
shows 'src/bench.cu:10:17: warning'
lacks 'building'
write_source src/bench.cu 'cudaDeviceSynchronize();'
expect 0 commit
shows 'Passed'

# The binary works with its checkout and build folder gone, and serves the other hook from here on.
mkdir "$scratch/bin"
mv "$clone/build-self/bin/cudalint" "$scratch/bin"
rm -rf "$clone/lint" "$clone/rules" "$clone/build-self" "$scratch/cudalint/lint" "$scratch/cudalint/rules"
PATH=$scratch/bin:$PATH
configure cudalint-system

# The launch is in a file that is not staged.
cat >src/launch.cu <<'EOF'
__global__ void scale(float *image) { image[threadIdx.x] *= 2; }
void launch(float *image) { scale<<<1, 256>>>(image); }
EOF
expect 0 commit
write_source src/main.cu
sed -i 's/^static __global__.*/void launch(float *image);/; s/blur<<<.*/launch(image);/' src/main.cu
expect 1 commit
shows "$(cudalint src 2>/dev/null)"
shows "kernel 'scale'"

configure cudalint-system '--fail-on, error'
expect 0 commit
shows 'src/main.cu:10:17: warning'

configure cudalint-system --fix
echo '// touched' >>src/main.cu
expect 1 commit
shows 'files were modified by this hook'
expect 0 commit

# An excluded file passes, and so does a partly analysed one, whose notice shows all the same.
configure cudalint-system
echo 'exclude: [vendor]' >.cudalint.yaml
write_source vendor/bench.cu
expect 0 commit
printf '#include "absent.h"\nint n = ABSENT;\n' >src/partial.cu
expect 0 commit
shows 'partly analysed'
shows 'absent.h'

# C++ that has nothing to do with CUDA draws no notice, as in a full run.
mkdir gui
printf '#include <absent/window.h>\nWindow window;\n' | tee gui/window.cpp >gui/window.h
expect 0 commit
lacks 'analysed'
