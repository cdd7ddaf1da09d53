"""Steps per CPU second on PRISM models, beside PRISM's own simulator if it is given."""

import math
import statistics
from pathlib import Path

import prism
from chains import Case, Job, cpu_seconds_per_run, job_of_at_least, public_cases, read_cases
from measure import check

MOST_STEPS_IN_A_SMALL_JOB = 10_000_000
RUNS_FOR_PATH_LENGTH = 400
SOSIE_PILOT_STEPS = 10_000_000
PRISM_PILOT_STEPS = 100_000
# Of sampling, without start-up. The short job must hold the warm-up.
SHORT_SECONDS = 0.35
LONG_SECONDS = 1.8


def sosie_jobs(case: Case, steps_in_run: float) -> tuple[Job, Job]:
    short = job_of_at_least(SHORT_SECONDS, case.sosie, math.ceil(SOSIE_PILOT_STEPS / steps_in_run))
    growth = max(3, LONG_SECONDS / short.sampling_seconds)
    return short, case.sosie(math.ceil(short.runs * growth))


def require_equal_paths(case: Case, ours: Job, theirs: Job) -> None:
    """PRISM prints two digits, and counts the step that passes a bound on time."""
    if abs(theirs.steps_in_run - ours.steps_in_run) > 1 + 0.25 * ours.steps_in_run:
        raise SystemExit(
            f"{case.name}: PRISM's runs take {theirs.steps_in_run} steps, "
            f"and ours {ours.steps_in_run}"
        )


def rates(case: Case, launcher: str | None, repeats: int) -> tuple[float, float | None]:
    """The medians for Sosie and PRISM, which take turns so that both meet the same load.

    Both count Sosie's mean path length for a run, so their ratio is that of runs per second.
    """
    steps_in_run = case.sosie(RUNS_FOR_PATH_LENGTH).steps_in_run
    ours = []
    theirs = []
    for _ in range(repeats):
        short, long = sosie_jobs(case, steps_in_run)
        steps_in_run = long.steps_in_run
        ours.append(steps_in_run / cpu_seconds_per_run(short, long))
        if launcher:
            runs = max(RUNS_FOR_PATH_LENGTH, math.ceil(PRISM_PILOT_STEPS / steps_in_run))
            pilot = prism.job(launcher, case, runs)
            require_equal_paths(case, long, pilot)
            theirs.append(steps_in_run / prism.cpu_seconds_per_run(launcher, case, pilot))
    return statistics.median(ours), statistics.median(theirs) if theirs else None


def print_rates(title: str, cases: list[Case], launcher: str | None, repeats: int) -> None:
    print(f"{title}: million steps per CPU second, one thread\n")
    print("| Model | Sosie | PRISM | Ratio |\n|---|--:|--:|--:|")
    ratios = []
    for case in cases:
        ours, theirs = rates(case, launcher, repeats)
        beside = "- | -"
        if theirs is not None:
            ratios.append(ours / theirs)
            beside = f"{theirs / 1e6:.3f} | {ratios[-1]:.0f}"
        print(f"| {case.name} | {ours / 1e6:.1f} | {beside} |", flush=True)
    if ratios:
        print(f"\nGeometric mean: {statistics.geometric_mean(ratios):.0f} times PRISM", end="")
        print(f"; lowest: {min(ratios):.0f} times")
    else:
        print("\nSet PRISM to the path of its launcher to measure it beside Sosie.")


def print_suite(table: Path, launcher: str | None, repeats: int) -> None:
    print_rates("PRISM's benchmark suite", read_cases(table), launcher, repeats)


def print_public(half: str, launcher: str | None, repeats: int) -> None:
    if cases := public_cases(half):
        print_rates(f"Other public chains, {half}", cases, launcher, repeats)
    else:
        print(f"MODELS is not set, so the other public chains ({half}) are left out.")


def print_whole_jobs(table: Path, launcher: str, repeats: int) -> None:
    print("Wall time of a job with the default precision, start-up included\n")
    print("| Model | Runs | Sosie, s | PRISM, s | Ratio |\n|---|--:|--:|--:|--:|")
    for case in read_cases(table):
        jobs = [check(case.arguments()) for _ in range(repeats)]
        runs = jobs[0][0]["runs"]
        ours = statistics.median(usage.seconds for _, usage in jobs)
        if jobs[0][0]["steps"] > MOST_STEPS_IN_A_SMALL_JOB:
            continue
        theirs = statistics.median(
            prism.job(launcher, case, runs).usage.seconds for _ in range(repeats)
        )
        figures = f"{runs:,} | {ours:.3f} | {theirs:.1f} | {theirs / ours:.0f}"
        print(f"| {case.name} | {figures} |", flush=True)
