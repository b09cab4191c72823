"""Calls the operators of the library that is named, and prints what CUDA events say that each takes."""

import importlib
import statistics
import sys
from collections.abc import Callable

torch = importlib.import_module("torch")  # the type checker runs where there is no PyTorch


def report(name: str, runs: int, operator: Callable[[], None]) -> None:
    times = []
    for _ in range(runs):
        start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        start.record()
        operator()
        stop.record()
        stop.synchronize()
        times.append(start.elapsed_time(stop))
    print(f"{name} by events: {statistics.median(times):.3f} ms")


torch.ops.load_library(sys.argv[1])
signal = torch.rand(1 << 20, device="cuda")
result = torch.empty_like(signal)
report("smooth", 20, lambda: torch.ops.example.smooth(result, signal, 10000))
report("halve", 5, lambda: torch.ops.example.halve(result[: 1 << 16], signal[: 1 << 16]))
