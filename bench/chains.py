"""The Markov chains that the benchmarks run, and Sosie's jobs on them."""

import csv
import json
import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measure import ROOT, Usage, check

# Holds the repositories of chains.tsv, each as OWNER/NAME.
MODELS = Path(os.environ["MODELS"]) if os.environ.get("MODELS") else None

# A job is sized from a smaller one, whose time may be too short to say much.
MOST_GROWTH = 30


@dataclass(frozen=True)
class Job:
    runs: int
    steps_in_run: float
    sampling_seconds: float  # as the program reports it; it only sizes the next job
    usage: Usage


@dataclass(frozen=True)
class Case:
    name: str
    model: Path
    constants: str
    property: str

    def arguments(self) -> list[str]:
        settings = ["--set", self.constants] if self.constants != "-" else []
        return [str(self.model), "-p", self.property, *settings]

    def sosie(self, runs: int) -> Job:
        """On one thread."""
        options = ["--runs", str(runs), "-j", "1"]
        result, usage = check([*self.arguments(), *options])
        timing = json.loads(usage.output)["timing"]
        sampling = timing["seconds"] - timing["compile_seconds"]
        return Job(runs, result["steps"] / runs, sampling, usage)


def rows_of(table: Path) -> list[dict[str, str]]:
    with table.open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def case_of(row: dict[str, str], name: str, model: Path) -> Case:
    return Case(name, model, row["constants"], row["property"])


def read_cases(table: Path) -> list[Case]:
    """From a table whose models are relative to it."""
    return [
        case_of(row, Path(row["model"]).stem, table.parent / row["model"]) for row in rows_of(table)
    ]


def public_cases(half: str) -> list[Case]:
    """The rows of chains.tsv in the half `profiled` or `set aside`. Empty without MODELS."""
    if MODELS is None:
        return []
    return [
        case_of(row, row["name"], MODELS / row["repository"] / row["path"])
        for row in rows_of(ROOT / "bench" / "chains.tsv")
        if row["half"] == half
    ]


def job_of_at_least(seconds: float, run: Callable[[int], Job], runs: int) -> Job:
    """Makes more and more runs, until they take that long."""
    job = run(runs)
    while job.sampling_seconds < seconds:
        growth = 1.4 * seconds / max(job.sampling_seconds, seconds / MOST_GROWTH)
        job = run(math.ceil(job.runs * growth))
    return job


def cpu_seconds_per_run(short: Job, long: Job) -> float:
    """The slope between two jobs, which leaves out start-up and warm-up."""
    return (long.usage.cpu_seconds - short.usage.cpu_seconds) / (long.runs - short.runs)
