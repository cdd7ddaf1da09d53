"""Transitions per CPU second on timed automata, and how a step's cost grows with the processes.

With RELEASE, the program of the last release is measured beside this one.
"""

import statistics
import tempfile
from pathlib import Path

from measure import RELEASE, SOSIE, sosie_work, steps_per_second

DEMOS = "models/DEIS-Tools+uppaal-models"

# The runs take the compiled code about half a second.
MODELS = [
    (
        "Brake-by-Wire",
        "models/JLN93+MATS-Tool/MATS/MATS/Model/BBWSystemModel.xml",
        "E[<=50](max: energy)",
        4_000,
    ),
    (
        "schedulability4",
        f"{DEMOS}/CaseStudies/HerschelPlanck2012/schedulability4.xml",
        "Pr[<=200](<> error)",
        150_000,
    ),
    (
        "train gate",
        f"{DEMOS}/Demos/Statistical/train-gate-stat.xml",
        "E[<=1000](max: sum (i : id_t) Train(i).Stop)",
        25_000,
    ),
]

INDEPENDENT = """<nta>
<declaration>const int N = 10; typedef int[0,N-1] id_t;</declaration>
<template><name>P</name><parameter>const id_t id</parameter>
<declaration>clock x; int32_t jobs;</declaration>
<location id="idle"><label kind="exponentialrate">1 + id % 3</label></location>
<location id="busy"><label kind="invariant">x &lt;= 2</label></location>
<init ref="idle"/>
<transition><source ref="idle"/><target ref="busy"/><label kind="assignment">x = 0</label>
</transition>
<transition><source ref="busy"/><target ref="idle"/><label kind="guard">x &gt;= 1</label>
<label kind="assignment">jobs++</label></transition>
</template>
<system>system P;</system>
</nta>
"""


def rate(
    arguments: list[str], engine: str, runs: int, repeats: int, program: Path = SOSIE
) -> float:
    options = [*arguments, "--engine", engine]
    return statistics.median(
        steps_per_second(lambda count: sosie_work(options, count, program), runs)
        for _ in range(repeats)
    )


def print_models(folder: Path, repeats: int) -> None:
    columns = ["Compiled, M/s", "Interpreted, M/s"]
    if RELEASE:
        columns += ["The release, compiled, M/s", "Against the release"]
    print(f"| Model | {' | '.join(columns)} |")
    print("|---|" + "--:|" * len(columns))
    for name, path, query, runs in MODELS:
        arguments = [str(folder / path), "-p", query]
        compiled = rate(arguments, "compile", 4 * runs, repeats)
        interpreted = rate(arguments, "interpret", runs // 3, repeats)
        cells = [f"{compiled / 1e6:.1f}", f"{interpreted / 1e6:.2f}"]
        if RELEASE:
            released = rate(arguments, "compile", 2 * runs, repeats, RELEASE)
            cells += [f"{released / 1e6:.1f}", f"{compiled / released:.1f}"]
        print(f"| {name} | {' | '.join(cells)} |")


def print_growth(repeats: int) -> None:
    columns = ["Processes", "ns a transition", "Against 10"]
    if RELEASE:
        columns.append("The release, ns")
    print(f"| {' | '.join(columns)} |")
    print("|" + "--:|" * len(columns))
    with tempfile.NamedTemporaryFile("w", suffix=".xml") as model:
        model.write(INDEPENDENT)
        model.flush()
        first = None
        for count in (10, 100, 1_000):
            query = "E[#<=200000](max: P(0).jobs)"
            arguments = [model.name, "--set", f"N={count}", "-p", query]
            cost = 1e9 / rate(arguments, "compile", 300, repeats)
            first = first or cost
            cells = [f"{count:,}", f"{cost:.0f}", f"{cost / first:.2f}"]
            if RELEASE:
                cells.append(f"{1e9 / rate(arguments, 'compile', 80, repeats, RELEASE):.0f}")
            print(f"| {' | '.join(cells)} |")


def run(folder: Path, repeats: int) -> None:
    if folder.exists():
        print_models(folder, repeats)
    else:
        print(f"There is no {folder}, so the UPPAAL models are left out.")
    print()
    print_growth(repeats)
