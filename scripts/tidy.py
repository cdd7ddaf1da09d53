"""Runs clang-tidy on every file of a compilation database.

Usage: tidy.py COMPILE_COMMANDS [FOLDER...]

Most of the time goes into parsing headers, so the files that the unity build compiles together are
checked together. They are pasted into one text, and not included by one, because some checks look
only at the main file. Each finding is then given its place in the true file.
"""

import bisect
import itertools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

# From this version on, the checks pass over system headers, which makes them three times as fast.
TIDY = "clang-tidy-22"
ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Batch:
    sources: list[Path]
    flags: list[str]
    directory: str


def batch_of(entry: dict[str, str]) -> Batch:
    words = shlex.split(entry["command"])
    output = words.index("-o")
    del words[output:output + 2]
    flags = [word for word in words[1:] if word not in ("-c", entry["file"])]
    compiled = Path(entry["file"])
    if compiled.parent.name != "Unity":
        return Batch([compiled], flags, entry["directory"])
    included = re.findall(r'^#include "(.*)"$', compiled.read_text(), re.MULTILINE)
    return Batch([Path(name) for name in included], flags, entry["directory"])


def with_true_places(output: str, pasted: str, sources: list[Path], texts: list[str]) -> str:
    lines_before = [0, *itertools.accumulate(text.count("\n") for text in texts)]

    def true_place(match: re.Match[str]) -> str:
        line = int(match[1])
        source = bisect.bisect_left(lines_before, line, hi=len(sources)) - 1
        return f"{sources[source]}:{line - lines_before[source]}"

    return re.sub(re.escape(pasted) + r":(\d+)", true_place, output)


def passes(batch: Batch) -> bool:
    is_test = batch.sources[0].is_relative_to(ROOT / "tests")
    configuration = (ROOT / "tests" if is_test else ROOT) / ".clang-tidy"
    texts = [source.read_text() for source in batch.sources]
    # The pasted text lies elsewhere than the headers that its files include by their bare names.
    folders = sorted({f"-iquote{source.parent}" for source in batch.sources})
    with tempfile.NamedTemporaryFile("w", suffix=".cpp", dir=batch.directory) as pasted:
        pasted.write("".join(texts))
        pasted.flush()
        command = [TIDY, "--quiet", f"--config-file={configuration}", pasted.name]
        result = subprocess.run(
            [*command, "--", *batch.flags, *folders],
            cwd=batch.directory, capture_output=True, text=True,
        )
    if result.returncode != 0:
        output = result.stdout + result.stderr
        print(with_true_places(output, pasted.name, batch.sources, texts), flush=True)
    return result.returncode == 0


def main() -> int:
    folders = [Path(name).resolve() for name in sys.argv[2:]] or [ROOT]
    batches = [
        batch
        for batch in map(batch_of, json.loads(Path(sys.argv[1]).read_text()))
        if any(source.is_relative_to(folder) for source in batch.sources for folder in folders)
    ]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failures = list(pool.map(passes, batches)).count(False)
    files = sum(len(batch.sources) for batch in batches)
    print(f"clang-tidy: {files} files in {len(batches)} batches, of which {failures} have findings")
    return 0 if batches and failures == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
