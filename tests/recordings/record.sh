#!/usr/bin/env bash
# record.sh CUDALINT-VERIFY OUT runs on a GPU machine with nvcc, PyTorch and Open MPI. It makes the recordings
# that the tests read, and those that compare.py turns into the figures of docs/measured.md.
# Beside each recording, OUT gets what the program prints with the recorder and without.
set -euo pipefail

if (($# != 2)); then
    echo "usage: tests/recordings/record.sh CUDALINT-VERIFY OUT" >&2
    exit 2
fi
verify=$(realpath "$1")
mkdir -p "$2/programs"
out=$(realpath "$2")
programs=$out/programs
cd "$(dirname "$0")"

compile() { nvcc -g -O2 -std=c++17 -arch=native "$@"; }

record() {
    local name=$1
    shift
    "$@" >"$out/$name.alone"
    "$verify" --record "$out/$name.cudalint" -- "$@" >"$out/$name.recorded"
}

torch=$(python3 -c 'import importlib.util as u; print(u.find_spec("torch").submodule_search_locations[0])')
compile -shared -Xcompiler -fPIC -cudart shared -I"$torch/include" -L"$torch/lib" -lc10 -lc10_cuda -ltorch_cpu \
    extension/smooth.cu -o "$programs/smooth.so" &
extension=$!
compile pipeline/*.cu pipeline/*.cpp -Xlinker --export-dynamic -lgomp -ldl -o "$programs/pipeline" &
builds=($!)
compile overhead.cu -o "$programs/overhead" &
builds+=($!)
mapfile -t rules < <(grep -lE 'verify_(duration|reading)' ../../fixtures/*/bad.cu | cut -d/ -f4)
for rule in "${rules[@]}"; do
    compile "../../fixtures/$rule/bad.cu" -o "$programs/$rule" &
    builds+=($!)
done
for build in "${builds[@]}" "$extension"; do
    wait "$build"
done

# As in cudalint-verify, a process that has started the driver spares the others its cold start.
python3 -c 'import ctypes, signal; ctypes.CDLL("libcuda.so.1").cuInit(0); signal.pause()' &
keeper=$!
trap 'kill "$keeper"' EXIT
"$programs/overhead" 100 1000 >/dev/null

record pipeline "$programs/pipeline"
record extension python3 extension/run.py "$programs/smooth.so"
for turn in 1 2 3 4 5; do
    for rule in "${rules[@]}"; do
        record "$rule.$turn" "$programs/$rule"
    done
    record "milliseconds.$turn" "$programs/overhead" 1000 1000
done
record million "$programs/overhead" 1000000 0
compile ranks/ranks.cu -lmpi -o "$programs/ranks"
record ranks mpirun --allow-run-as-root -n 2 "$programs/ranks"
