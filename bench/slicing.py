"""Slicing: the time that it saves, its two methods side by side, and the time that it takes."""

import json
import statistics
import tempfile
from pathlib import Path
from typing import Any

from generated import SHAPES
from measure import ROOT, SOSIE, Usage, check, measure

MODEL = str(ROOT / "examples" / "tsunami" / "tsunami.sos")
PATTERNS = ("existence", "absence", "universality", "transient", "steady", "duration")
GOALS = [f"land_{pattern}" for pattern in PATTERNS]


def saving(goal: str, options: list[str], repeats: int) -> tuple[float, float]:
    """The whole model's seconds, and the share of them that slicing saves, in whole jobs."""
    rounds = []
    for _ in range(repeats):
        whole, whole_usage = check([MODEL, "-p", goal, "--no-slice", *options])
        sliced, sliced_usage = check([MODEL, "-p", goal, *options])
        if whole != sliced:
            raise SystemExit(f"slicing changed the result of {goal}")
        rounds.append((whole_usage.seconds, 1 - sliced_usage.seconds / whole_usage.seconds))
    seconds, share = (statistics.median(column) for column in zip(*rounds))
    return seconds, share


def slice_model(model: str, goal: str, options: list[str]) -> tuple[dict[str, Any], Usage]:
    with tempfile.TemporaryDirectory() as folder:
        output = str(Path(folder) / "slice")
        usage = measure([str(SOSIE), "slice", model, "-p", goal, "-o", output, "--json", *options])
    return json.loads(usage.output), usage


def print_savings(repeats: int) -> None:
    jobs: dict[str, list[str]] = {
        "as it comes": [],
        "100,000 runs, one thread": ["--runs", "100000", "-j", "1"],
    }
    print("| Goal | " + " | ".join(f"{name}: whole, s | saved" for name in jobs) + " |")
    print("|---" + "|--:|--:" * len(jobs) + "|")
    rows = []
    for goal in GOALS:
        rows.append([saving(goal, options, repeats) for options in jobs.values()])
        print(f"| {goal} | " + " | ".join(f"{s:.2f} | {share:.1%}" for s, share in rows[-1]) + " |")
    means = (statistics.mean(share for _, share in column) for column in zip(*rows))
    print("| mean | " + " | ".join(f"| {mean:.1%}" for mean in means) + " |")


def print_methods() -> None:
    print("| Goal | Statements, static | dynamic | Lines in common | Bound |")
    print("|---|--:|--:|--:|--:|")
    shares = []
    for goal in GOALS:
        static = slice_model(MODEL, goal, [])[0]
        dynamic = slice_model(MODEL, goal, ["--method", "dynamic"])[0]
        one, other = set(static["kept_lines"]), set(dynamic["kept_lines"])
        shares.append(len(one & other) / len(one | other))
        print(
            f"| {goal} | {static['statements_after']} of {static['statements_before']} "
            f"| {dynamic['statements_after']} | {shares[-1]:.2%} | {dynamic['sample']['bound']} |"
        )
    print(f"| mean | | | {statistics.mean(shares):.2%} | |")


def print_scaling(repeats: int) -> None:
    print("| Model | Statements kept | 20,000 lines, s | 200,000 lines, s | Ratio |")
    print("|---|--:|--:|--:|--:|")
    for name, (generate, ending, goal) in SHAPES.items():
        seconds = []
        for lines in (20_000, 200_000):
            with tempfile.NamedTemporaryFile("w", suffix=ending) as file:
                file.write(generate(lines))
                file.flush()
                rounds = [slice_model(file.name, goal, []) for _ in range(repeats)]
            seconds.append(statistics.median(usage.seconds for _, usage in rounds))
        result = rounds[0][0]
        kept = result["statements_after"] / result["statements_before"]
        small, large = seconds
        print(f"| {name} | {kept:.0%} | {small:.2f} | {large:.2f} | {large / small:.1f} |")


def run(repeats: int) -> None:
    print("Slicing the tsunami example\n")
    print_savings(repeats)
    print()
    print_methods()
    print()
    print_scaling(repeats)
