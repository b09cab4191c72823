"""Runs cudalint and clang-tidy, and says what that cost."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # of the largest process


@dataclass(frozen=True)
class Row:
    case: str
    measured: str
    result: str
    missed_target: str | None = None


def speed_row(case: str, ours: float, theirs: float, target: int) -> Row:
    missed = f"{target} times as fast" if theirs / ours < target else None
    return Row(case, f"{ours:.3g} s against {theirs:.3g} s", f"{theirs / ours:.1f}× as fast", missed)


def median_row(case: str, ours: Iterable[float], theirs: Iterable[float], target: int) -> Row:
    return speed_row(case, statistics.median(ours), statistics.median(theirs), target)


def listed(name: str) -> list[str]:
    return [line for line in Path(__file__).with_name(name).read_text().splitlines() if not line.startswith("#")]


def tell(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)


@dataclass
class Tools:
    cudalint: str
    clang_tidy: str
    toolkit: str
    jobs: int
    counts_processor_time: bool
    cache: Path

    def measure(self, command: Sequence[str | Path], directory: Path | None = None) -> Cost:
        with tempfile.TemporaryFile() as errors:
            start = time.perf_counter()
            process = subprocess.Popen(command, cwd=directory, stdout=subprocess.DEVNULL, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode not in (0, 1):
                errors.seek(0)
                sys.exit(f"{command[0]} ended with {process.returncode}:\n{errors.read().decode(errors='replace')}")
        return Cost(usage.ru_utime + usage.ru_stime if self.counts_processor_time else seconds, usage.ru_maxrss / 1024)

    def options(self) -> list[str]:
        return ["--cuda-path", self.toolkit, "-j", str(self.jobs)]

    def lint(self, *paths: Path) -> Cost:
        return self.measure([self.cudalint, *self.options(), *paths])

    def tidy(self, path: Path, root: Path) -> Cost:
        project = path.relative_to(root).parts[0]
        flags = ["-x", "cuda", "--cuda-host-only", "-nocudalib", "-std=c++17", f"--cuda-path={self.toolkit}"]
        flags.append(f"-isystem{self.toolkit}/include/cccl")
        flags += next((line.split()[1:] for line in listed("include-paths.txt") if line.split()[0] == project), [])
        checks = "-checks=-*,bugprone-*,performance-*"
        return self.measure([self.clang_tidy, "--config={}", checks, path, "--", *flags], root / project)

    def tidy_each(self, files: Sequence[Path], root: Path) -> list[float]:
        tell(f"clang-tidy on {len(files)} files")
        with ThreadPoolExecutor(self.jobs) as pool:
            return [cost.seconds for cost in pool.map(lambda path: self.tidy(path, root), files)]

    def together(self, seconds: Iterable[float]) -> float:
        """What processes that take so long each take in all, if every job is always busy."""
        return sum(seconds) / (1 if self.counts_processor_time else self.jobs)

    def forget(self, kept: Sequence[str] = ("headers",)) -> None:
        """Empties the cache, but for the toolkit's precompiled headers."""
        for directory in self.cache.glob("*/*"):
            if directory.is_dir() and directory.name not in kept:
                shutil.rmtree(directory)
        for preamble in self.cache.glob("*/headers/*-*"):
            preamble.unlink()

    def lint_unseen(self, *paths: Path) -> Cost:
        self.forget()
        return self.lint(*paths)


def median_run(run: Callable[[], Cost]) -> Cost:
    return sorted((run() for _ in range(3)), key=lambda cost: cost.seconds)[1]
