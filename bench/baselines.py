"""Four models, beside the same rules as plain C++ programs."""

import statistics
from functools import partial
from pathlib import Path

from chains import read_cases
from measure import ROOT, SOSIE, Work, check, measure, sosie_work, steps_per_second

RESCUE = str(ROOT / "examples" / "rescue" / "rescue.sos")
RUNS = {"nand": 600_000, "tandem": 200_000, "rescue": 50_000, "platoon": 20_000}
# These ratios are so small that a drift of the machine's speed weighs much in them.
ROUNDS_FOR_A_REPEAT = 3


def baseline(name: str, runs: int) -> tuple[float, Work]:
    """With its estimate."""
    usage = measure([str(SOSIE.parent / f"{name}_baseline"), str(runs)])
    estimate, steps = usage.output.split()
    return float(estimate), Work(int(steps), usage.cpu_seconds)


def print_row(name: str, arguments: list[str], repeats: int) -> None:
    runs = RUNS[name]
    result = check([*arguments, "--runs", str(runs), "--confidence", "0.99999"])[0]
    if not result["low"] <= baseline(name, 10 * runs)[0] <= result["high"]:
        raise SystemExit(f"{name}: the baseline has another answer")
    rounds = [
        (
            steps_per_second(lambda count: baseline(name, count)[1], 2 * runs),
            steps_per_second(partial(sosie_work, [*arguments, "--engine", "compile"]), runs),
        )
        for _ in range(ROUNDS_FOR_A_REPEAT * repeats)
    ]
    plain, ours = (statistics.median(rates) for rates in zip(*rounds))
    print(f"| {name} | {plain / 1e6:,.2f} | {ours / 1e6:,.2f} | {plain / ours:.2f} |", flush=True)


def run(table: Path, repeats: int) -> None:
    print("Million steps per CPU second, one thread\n")
    print("| Model | Plain C++ | Sosie | Ratio |\n|---|--:|--:|--:|")
    for case in read_cases(table) if table.exists() else []:
        if case.model.stem in RUNS:
            print_row(case.model.stem, case.arguments(), repeats)
    print_row("rescue", [RESCUE], repeats)
    # The table is in the folder `markov` of the data.
    platoon = table.parent.parent / "sos" / "platoon.sos"
    if platoon.exists():
        print_row("platoon", [str(platoon), "-p", "margin"], repeats)
