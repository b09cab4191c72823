#!/usr/bin/env python3
"""compare.py CUDALINT OUT prints how well the recordings that record.sh left in OUT agree with unrecorded runs."""

import json
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from statistics import median

PROJECT = Path(__file__).parents[2]
REPEATS = 5  # of the work in a slowdown's fixture


def printed(files: Iterable[Path], pattern: str) -> float:
    return median(float(number) for file in files for number in re.findall(pattern, file.read_text()))


def measured(cudalint: str, rule: str, recording: Path) -> float:
    options = ["--exit-zero", "--pedantic", "--format=json", f"--select={rule}", f"--measured={recording}"]
    report = subprocess.check_output([cudalint, "--quiet", *options, PROJECT / "fixtures" / rule / "bad.cu"])
    figures = [finding["measured"] for finding in json.loads(report)["findings"]]
    return float(sum(entry.get("read_ms", entry["cost_ms"] / REPEATS) for entry in figures))


def verified(rule: str) -> str:
    pair = re.search(rf"^pair {rule}$.*?^bad ([^\n]*)", (PROJECT / "verify/results.txt").read_text(), re.M | re.S)
    return f"{median(map(float, pair[1].split())):.3g}" if pair else "-"


def main(cudalint: str, out: Path) -> None:
    print("| Fixture | `--measured` | Unrecorded | `verify/results.txt` |\n|---|---|---|---|")
    for rule in sorted(path.name for path in (PROJECT / "fixtures").iterdir()):
        if not (out / f"{rule}.1.alone").exists():
            continue
        figure = median(measured(cudalint, rule, recording) for recording in out.glob(f"{rule}.*.cudalint"))
        alone = printed(out.glob(f"{rule}.*.alone"), r"verify: (?:duration|reading) (\S+)")
        print(f"| `{rule}` | {figure:.3g} | {alone:.3g} | {verified(rule)} |")

    print("\n| Program | In all | Recorded | One interval | In the recording |\n|---|---|---|---|---|")
    for name in "milliseconds", "million":
        alone, recorded = (printed(out.glob(f"{name}*.{run}"), r"(\S+) ms in all") for run in ("alone", "recorded"))
        interval = printed(out.glob(f"{name}*.alone"), r"median (\S+)")
        # The first timer of the file is the one that ran most often.
        in_recording = printed(out.glob(f"{name}*.cudalint"), r"(?s)\A.*?\ntimer wall \d+ \d+ \d+ (\d+)") / 1e6
        print(f"| {name} | {alone} | {recorded} | {interval} | {in_recording:.4f} |")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
