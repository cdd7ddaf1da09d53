"""Runs PRISM's simulator, and measures its speed once Java has compiled it.

Java takes about a second to warm up, during which a run costs several times as much. The speed is
therefore taken within one long job, between two of the marks of progress that PRISM prints.
"""

import math
import os
import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from chains import Case, Job
from measure import measure

WARM_UP_SECONDS = 1.5
MEASURED_CPU_SECONDS = 2.0
# What the long job would take at the pilot's speed. It is ended once it has been measured.
NOMINAL_SECONDS = 25
MARKS = 10


def command(launcher: str, case: Case, runs: int) -> list[str]:
    settings = ["-const", case.constants] if case.constants != "-" else []
    simulation = ["-sim", "-simsamples", str(runs), "-simpathlen", "1000000"]
    return [launcher, str(case.model), "-pf", case.property, *settings, *simulation]


def job(launcher: str, case: Case, runs: int) -> Job:
    usage = measure(command(launcher, case, runs))
    found = re.search(
        r"iterations in (\S+) seconds.*\nPath length statistics: average ([^,]+),", usage.output
    )
    if found is None:
        raise SystemExit(f"PRISM reported no path lengths:\n{usage.output}")
    return Job(runs, float(found[2]), float(found[1]), usage)


def cpu_seconds_of(process: int) -> float:
    """Of all its threads: the fields `utime` and `stime` of proc(5)."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def warm_marks(process: "subprocess.Popen[bytes]") -> Iterator[float]:
    """The CPU time at each mark of `Sampling progress: [ 10% 20% ...` after the warm-up."""
    assert process.stdout is not None
    output = b""
    start = math.inf
    while letter := process.stdout.read(1):
        output += letter
        if output.endswith(b"Sampling progress:"):
            start = time.perf_counter()
        elif letter == b"%" and time.perf_counter() - start > WARM_UP_SECONDS:
            yield cpu_seconds_of(process.pid)


def cpu_seconds_per_mark(arguments: list[str]) -> float | None:
    """None if the job ends too soon."""
    times = []
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, bufsize=0) as process:
        for mark in warm_marks(process):
            times.append(mark)
            if mark - times[0] >= MEASURED_CPU_SECONDS:
                process.terminate()
                return (mark - times[0]) / (len(times) - 1)
    if process.returncode != 0 or (len(times) > 1 and times[0] == times[-1]):
        raise SystemExit(f"{' '.join(arguments)} failed, or does not become the Java process.")
    return None


def cpu_seconds_per_run(launcher: str, case: Case, pilot: Job) -> float:
    runs_per_mark = math.ceil(pilot.runs * NOMINAL_SECONDS / pilot.sampling_seconds / MARKS)
    for runs in (runs_per_mark, 4 * runs_per_mark, 16 * runs_per_mark):
        if seconds := cpu_seconds_per_mark(command(launcher, case, MARKS * runs)):
            return seconds / runs
    raise SystemExit(f"PRISM printed too few marks of progress for {case.name}.")
