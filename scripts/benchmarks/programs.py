"""Small programs of the benchmark suites, and generated ones that show how cost grows."""

import tempfile
from pathlib import Path

from .tools import Cost, Row, Tools, median_row, median_run, speed_row

THRUST_FILE = "cuda-samples/Samples/2_Concepts_and_Techniques/radixSortThrust/radixSortThrust.cu"
MEMORY_TARGET_MB = 500
GROWTH_TARGET = 12

HEADERS = "#include <chrono>\n#include <iostream>\n"
FUNCTION = """
__global__ void scale{0}(float *data, int n) {{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        data[i] *= {0};
}}
void measure{0}(float *data, int n) {{
    auto start = std::chrono::steady_clock::now();
    scale{0}<<<(n + 255) / 256, 256>>>(data, n);
    std::cout << (std::chrono::steady_clock::now() - start).count();
}}
"""
MAIN = "void measure0(float *, int);\nint main(int n, char **) { measure0(nullptr, n); }\n"


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def write_file(directory: Path, functions: int) -> Path:
    return write(directory / "a.cu", HEADERS + "".join(FUNCTION.format(i) for i in range(functions)))


def write_tree(directory: Path, programs: int) -> Path:
    for i in range(programs):
        write_file(directory / f"program{i}", 1)
        write(directory / f"program{i}/main.cpp", MAIN)
    return directory


def new_project(scratch: Path) -> Path:
    directory = Path(tempfile.mkdtemp(dir=scratch))
    (directory / ".git").mkdir()
    return directory


def growth_row(tools: Tools, case: str, small_path: Path, large_path: Path) -> Row:
    small = median_run(lambda: tools.lint_unseen(small_path))
    large = tools.lint_unseen(large_path)
    time_growth, memory_growth = large.seconds / small.seconds, large.megabytes / small.megabytes
    return Row(
        case,
        f"{small.seconds:.2f} s to {large.seconds:.2f} s, {small.megabytes:.0f} MB to {large.megabytes:.0f} MB",
        f"{time_growth:.1f}× time, {memory_growth:.1f}× memory",
        f"at most {GROWTH_TARGET} times" if max(time_growth, memory_growth) > GROWTH_TARGET else None,
    )


def single_file_row(tools: Tools, case: str, path: Path, root: Path, target: int) -> Row:
    def lint_again() -> Cost:
        tools.forget(kept=("headers", "outlines"))
        return tools.lint(path)

    tools.lint(path)
    return speed_row(case, median_run(lint_again).seconds, tools.tidy(path, root).seconds, target)


def real_file_rows(tools: Tools, root: Path, files: list[Path]) -> list[Row]:
    tidy = tools.tidy_each(files, root)
    tools.forget(kept=())
    empty = tools.lint(*files)
    unseen = median_run(lambda: tools.lint_unseen(*files))
    unchanged = median_run(lambda: tools.lint(*files))
    tools.forget()
    each = [tools.lint(path) for path in files]
    memory = max(cost.megabytes for cost in (empty, unseen, *each))
    everything = f"All {len(files)} files"
    return [
        median_row("Median file", (cost.seconds for cost in each), tidy, 10),
        speed_row(everything, unseen.seconds, tools.together(tidy), 8),
        speed_row(f"{everything}, empty cache", empty.seconds, tools.together(tidy), 3),
        speed_row(f"{everything}, nothing changed", unchanged.seconds, tools.together(tidy), 100),
        Row("Memory", "largest process", f"{memory:.0f} MB", "under 500 MB" if memory >= MEMORY_TARGET_MB else None),
    ]


def rows(tools: Tools, root: Path, names: list[str], scratch: Path) -> list[Row]:
    table = real_file_rows(tools, root, [root / name for name in names])
    table.append(single_file_row(tools, "A file that uses Thrust", root / THRUST_FILE, root, 20))
    small_file = write_file(new_project(scratch), 1)
    table.append(single_file_row(tools, "A small file with `<iostream>` and `<chrono>`", small_file, scratch, 5))
    for case, make, size in (("A file of {} and {} kernels", write_file, 200), ("{} and {} programs", write_tree, 20)):
        small, large = (make(new_project(scratch), count) for count in (size, 10 * size))
        table.append(growth_row(tools, case.format(size, 10 * size), small, large))
    return table
