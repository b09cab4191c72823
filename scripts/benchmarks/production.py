"""Files and folders of production repositories, which cudalint gets with no flags."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from .editor import seconds_for_edits
from .tools import Cost, Row, Tools, median_row, speed_row, tell

FOLDERS = ("ggml/src/ggml-cuda", "faiss/faiss/gpu")
FOLDER_SAMPLE = 12  # clang-tidy would take a quarter of an hour for all their files
NEVER_SLOW_SECONDS = 2
MEMORY_TARGET_MB = 1000
EDIT = "\nint edited{0}(int count) {{ return count + {0}; }}\n"

# Each makes cudalint precompile one set of the toolkit's headers.
WARM_UPS = ("", "#include <thrust/sort.h>\n")


@dataclass(frozen=True)
class FileCosts:
    tidy: float
    unseen: Cost
    edited: float
    served: float


def file_costs(tools: Tools, path: Path, root: Path) -> FileCosts:
    """The two tools take turns, so that a machine that slows down does so for both."""
    tidy = tools.tidy(path, root).seconds
    unseen = tools.lint_unseen(path)
    text = path.read_text(errors="replace")
    served = seconds_for_edits(tools, path, [text + EDIT.format(1)])[0]
    path.write_text(text + EDIT.format(2))
    costs = FileCosts(tidy, unseen, tools.lint(path).seconds, served)
    path.write_text(text)
    tell(f"{path.name[-40:]:40} clang-tidy {tidy:5.2f}  unseen {unseen.seconds:5.2f}  edited {costs.edited:5.2f}  server {served:5.2f}")
    return costs


def slowest_row(costs: list[FileCosts]) -> Row:
    slower = [each for each in costs if each.unseen.seconds > max(each.tidy, NEVER_SLOW_SECONDS)]
    worst = max(costs, key=lambda each: each.unseen.seconds)
    return Row(
        "Slowest file, project never seen",
        f"{worst.unseen.seconds:.3g} s against {worst.tidy:.3g} s",
        f"{len(slower)} of {len(costs)} take over {NEVER_SLOW_SECONDS} s and longer than clang-tidy",
        "none" if slower else None,
    )


def folder_row(tools: Tools, root: Path, name: str) -> tuple[Row, Cost]:
    files = sorted((root / name).rglob("*.cu"))
    sample = [files[(2 * i + 1) * len(files) // (2 * FOLDER_SAMPLE)] for i in range(FOLDER_SAMPLE)]
    tidy = tools.together(tools.tidy_each(sample, root)) * len(files) / len(sample)
    cost = tools.lint_unseen(root / name)
    return speed_row(f"All of `{name}` ({len(files)} `.cu` files), never seen", cost.seconds, tidy, 3), cost


def rows(tools: Tools, root: Path, names: list[str], scratch: Path, with_folders: bool) -> list[Row]:
    copies = scratch / "production"  # the files are edited
    for project in {Path(name).parts[0] for name in (*names, *FOLDERS)}:
        shutil.copytree(root / project, copies / project, symlinks=True)
    for number, text in enumerate(WARM_UPS):
        (scratch / f"warm{number}").mkdir()
        (scratch / f"warm{number}/a.cu").write_text(text)
        tools.lint(scratch / f"warm{number}")
    costs = [file_costs(tools, copies / name, copies) for name in names]
    tidy = [each.tidy for each in costs]
    folders = [folder_row(tools, copies, name) for name in FOLDERS if with_folders]
    memory = max([each.unseen.megabytes for each in costs] + [cost.megabytes for _, cost in folders])
    return [
        median_row("Median file, project never seen", (each.unseen.seconds for each in costs), tidy, 3),
        slowest_row(costs),
        median_row("Median file after an edit", (each.edited for each in costs), tidy, 10),
        median_row("Median file after an edit, in the server", (each.served for each in costs), tidy, 10),
        *(row for row, _ in folders),
        Row("Memory", "largest process", f"{memory:.0f} MB", "under 1 GB" if memory >= MEMORY_TARGET_MB else None),
    ]
