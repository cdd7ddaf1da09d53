"""Follows a page of the manual as a reader would: follow.py BUILD PAGE.

Each line of a `console` block that begins with `$ ` runs in a copy of the examples. It must print
the lines below it, if there are any, where `...` stands for any number of lines. Its exit status
must be 0, or 1 if its comment or its output says that something fails. The output of
`explain` always says so, and does not count.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def steps_in(page):
    """Each command, with the lines that are shown for it."""
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.M | re.S):
        for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, *shown = step.splitlines()
            yield command, shown


def as_run(command):
    """The tests have been built already, and `make demo` ends with the command in its recipe."""
    if command.startswith("make demo"):
        return re.search(r"^demo:.*\n\t(.*)", (ROOT / "Makefile").read_text(), re.M)[1]
    return None if command.startswith("make ") else command


def is_shown(output, shown):
    pattern = "".join(
        r"(?:.*\n)*" if line.strip() == "..." else re.escape(line) + r" *\n" for line in shown
    )
    return not shown or re.fullmatch(pattern, output) is not None


def follow(page, folder, environment):
    failures = 0
    steps = [(as_run(command), shown) for command, shown in steps_in(page) if as_run(command)]
    for command, shown in steps:
        if command.startswith("cd "):
            folder /= command.split()[1]
            continue
        done = subprocess.run(
            ["bash", "-c", command], cwd=folder, env=environment, capture_output=True, text=True
        )
        telling = [command] if command.startswith("sosie explain") else [command, *shown]
        is_to_fail = re.search(r"\bfails\b", "\n".join(telling)) is not None
        if done.returncode != int(is_to_fail) or not is_shown(done.stdout, shown):
            print(f"$ {command}\n{done.stdout}{done.stderr}exit status {done.returncode}\n")
            failures += 1
    print(f"{failures} of {len(steps)} commands differ from {page.name}")
    return bool(steps) and failures == 0


def main():
    build, page = (Path(word).resolve() for word in sys.argv[1:])
    environment = {**os.environ, "PATH": f"{build}:{os.environ['PATH']}"}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(ROOT / "examples", folder / "examples")
        (folder / "build").symlink_to(build)
        return 0 if follow(page, folder, environment) else 1


if __name__ == "__main__":
    sys.exit(main())
