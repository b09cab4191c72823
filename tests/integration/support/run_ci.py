"""Runs the project's CI definitions, in place of the services' runners.

run_ci.py action DIRECTORY [INPUT=VALUE...]   the steps of the composite action in DIRECTORY
run_ci.py as-workflow DIRECTORY               prints those steps as a workflow, for actionlint
run_ci.py gitlab FILE                         the scripts of the one job in FILE
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml


def load(path):
    return yaml.safe_load(Path(path).read_text())


def run_action(directory, *assignments):
    action = load(f"{directory}/action.yml")
    inputs = {name: entry["default"] for name, entry in action["inputs"].items()}
    for name, value in (assignment.split("=", 1) for assignment in assignments):
        assert name in inputs, name
        inputs[name] = value
    with tempfile.NamedTemporaryFile("r") as added_paths:
        environment = dict(os.environ, GITHUB_ACTION_PATH=directory, GITHUB_PATH=added_paths.name)
        for step in action["runs"]["steps"]:
            assert step["shell"] == "bash" and "${{" not in step["run"], step
            if "if" in step:
                name, wanted = re.fullmatch(r"inputs\.([\w-]+) == '(\w+)'", step["if"]).groups()
                if inputs[name] != wanted:
                    continue
            variables = {
                key: inputs[re.fullmatch(r"\$\{\{ inputs\.([\w-]+) \}\}", value)[1]]
                for key, value in step.get("env", {}).items()
            }
            status = subprocess.call(["bash", "-eo", "pipefail", "-c", step["run"]], env=environment | variables)
            if status:
                return status
            environment["PATH"] = ":".join(added_paths.read().splitlines() + [environment["PATH"]])
    return 0


def print_as_workflow(directory):
    action = load(f"{directory}/action.yml")
    inputs = {name: {"type": "string"} for name in action["inputs"]}
    job = {"runs-on": "ubuntu-24.04", "steps": action["runs"]["steps"]}
    yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}, sys.stdout)


def run_gitlab(path):
    [job] = load(path).values()
    status = subprocess.call(["bash", "-eo", "pipefail", "-c", "\n".join(job["before_script"] + job["script"])])
    print("report:", Path(job["artifacts"]["reports"]["codequality"]).read_text())
    return status


commands = {"action": run_action, "as-workflow": print_as_workflow, "gitlab": run_gitlab}
sys.exit(commands[sys.argv[1]](*sys.argv[2:]))
