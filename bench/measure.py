"""Runs a program and measures what it used."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SOSIE = Path(os.environ.get("SOSIE") or ROOT / "build" / "sosie")
# The program of the last release, to measure beside this one.
RELEASE = Path(os.environ["RELEASE"]) if os.environ.get("RELEASE") else None


@dataclass(frozen=True)
class Usage:
    output: str
    seconds: float
    cpu_seconds: float


@dataclass(frozen=True)
class Work:
    steps: float
    cpu_seconds: float


def measure(command: list[str]) -> Usage:
    """CPU time covers all threads of the program, and its children."""
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT) as process:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        seconds = time.perf_counter() - start
        output.seek(0)
        text = output.read()
    if process.returncode != 0:
        raise SystemExit(f"{' '.join(command)} failed:\n{text}")
    return Usage(text, seconds, usage.ru_utime + usage.ru_stime)


def peak_mebibytes(command: list[str]) -> tuple[str, float]:
    """With the output. GNU time starts the job, since a child of Python counts Python's memory."""
    with tempfile.NamedTemporaryFile("r") as report:
        usage = measure(["/usr/bin/time", "--format=%M", f"--output={report.name}", *command])
        return usage.output, int(report.read()) / 1024


def check(arguments: list[str], program: Path = SOSIE) -> tuple[dict[str, Any], Usage]:
    """The first result of `sosie check`."""
    usage = measure([str(program), "check", "--json", *arguments])
    return json.loads(usage.output)["results"][0], usage


def sosie_work(arguments: list[str], runs: int, program: Path = SOSIE) -> Work:
    """On one thread."""
    result, usage = check([*arguments, "--runs", str(runs), "-j", "1"], program)
    return Work(result["steps"], usage.cpu_seconds)


def steps_per_second(work: Callable[[int], Work], runs: int) -> float:
    """The slope between a short and a long job, which leaves out start-up and warm-up."""
    short = work(max(1, runs // 5))
    long = work(runs)
    return (long.steps - short.steps) / (long.cpu_seconds - short.cpu_seconds)
