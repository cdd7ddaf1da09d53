"""What ten times the size costs, for each command. `systems.py` and `slicing.py` have more."""

import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

from architectures import energy_test, pipeline, recording, side_file
from generated import (
    events,
    fields,
    goals,
    message_types,
    modules,
    queues,
    rewarded_actions,
    ring_of_locations,
    ring_of_states,
    statements,
    systems,
)
from machines import counters
from measure import ROOT, SOSIE, measure

EXAMPLES = ROOT / "examples"
RESCUE = str(EXAMPLES / "rescue" / "rescue.sos")
TSUNAMI = str(EXAMPLES / "tsunami" / "tsunami.sos")
ALARM = EXAMPLES / "car-alarm"

# Gives the words of a command, for a size.
Job = Callable[[int], list[str]]


def ring(size: int) -> str:
    """Constituents of one system, each of which passes messages to the next."""
    return f"""const size = {size};
message Token {{ hops: int; }}
environment {{ var far = 0; }}
system Node(rate = 0.5) {{
  step {{
    for token in received(Token) {{ if token.hops > 2 {{ far += 1; }} }}
    if chance(rate) {{ send Token(random(0..5)); }}
  }}
}}
constituents {{ node: Node[size]; }}
links {{ for i in 0..size {{ node[i] -> node[(i + 1) % size]; }} }}
order shuffled;
ticks 20;
goal target: P=? [ F far > 3.7 * size ];
"""


def walk(steps: int) -> str:
    """One test of the car alarm, which opens and closes the door."""
    rows = [f'({at}, "ctr {"Open" if at % 2 else "Close"}", {at + 1})' for at in range(steps)]
    return "\n".join([f"des (0, {steps}, {steps + 1})", *rows, ""])


def jobs_in(folder: Path) -> list[tuple[str, str, int, Job]]:
    """For each: the command, what grows, its smaller size, and the other words."""

    def saved(name: str, text: str) -> str:
        (folder / name).write_text(text)
        return str(folder / name)

    def nodes(size: int) -> str:
        return saved("ring.sos", ring(size))

    def stages(lines: int) -> str:
        return saved("stages.sos", systems(lines))

    def tanks(states: int) -> str:
        return saved("tanks.sos", counters(2, round(states**0.5)))

    def machine(states: int, signals: int) -> str:
        return saved("ring.scxml", ring_of_states(states, signals))

    def plant(components: int, trigger: str) -> str:
        saved("plant.toml", side_file(trigger))
        return saved("plant.eaxml", pipeline(components))

    def recorded(count: int, is_one_file: bool) -> list[str]:
        names = [f"test{n}" for n in range(count)]
        tests, runs = f"tests{count}", f"runs{count}"
        for made in (tests, runs):
            (folder / made).mkdir(exist_ok=True)
        for name in names:
            saved(f"{tests}/{name}.csv", energy_test())
            saved(f"{runs}/{name}.csv", recording([name]))
        against = saved("runs.csv", recording(names)) if is_one_file else str(folder / runs)
        return [str(folder / tests), "--against", against]

    def into(name: str) -> list[str]:
        return ["-o", str(folder / name)]

    few = ["--sample", "5", "--runs", "50"]
    chain = ["-p", 'P=? [ F<=0.001 "target" ]', "--runs", "10"]
    native = ["--engine", "compile", "--no-slice"]
    ten = ["--sample", "10"]
    return [
        ("check", "runs", 10_000, lambda n: [RESCUE, "--runs", str(n)]),
        ("check", "constituents", 1_000, lambda n: [nodes(n), "--runs", "100"]),
        ("check", "lines of `.sos`", 10_000, lambda n: [stages(n), "--runs", "100"]),
        ("check", "lines of PRISM", 10_000, lambda n: [saved("chain.sm", modules(n)), *chain]),
        ("check", "modules, compiled", 100, lambda n: [
            saved("queues.sm", queues(n)), *chain, *native,
        ]),
        ("check", "synchronising modules, compiled", 100, lambda n: [
            saved("chain.sm", modules(8 * n)), *chain, *native,
        ]),
        ("check", "lines of one behaviour, compiled", 400, lambda n: [
            saved("long.sos", statements(n)), "--runs", "10", *native,
        ]),
        ("check", "events", 100, lambda n: [saved("events.sos", events(n)), "--runs", "5000"]),
        ("check", "fields and values", 2_000, lambda n: [
            saved("wide.sos", fields(n)), "--runs", "10",
        ]),
        ("check", "message types", 1_000, lambda n: [
            saved("notes.sos", message_types(n)), "--runs", "10",
        ]),
        ("check", "actions with rewards", 2_000, lambda n: [
            saved("actions.pm", rewarded_actions(n)), "-p", "R=? [ C<=3 ]", "--runs", "10",
        ]),
        ("check", "locations", 2_000, lambda n: [
            saved("ring.xml", ring_of_locations(n)), "-p", "Pr[<=3](<> steps > 1)", "--runs", "10",
        ]),
        ("check", "periodic components", 25, lambda n: [plant(n, "time"), "--runs", "100"]),
        ("check", "triggered components", 25, lambda n: [plant(n, "event"), "--runs", "100"]),
        ("simulate", "runs", 500, lambda n: [RESCUE, "--watch", "rescued", "--runs", str(n)]),
        ("simulate", "constituents", 10_000, lambda n: [nodes(n), "--watch", "far"]),
        ("localize", "runs", 2_000, lambda n: [RESCUE, "--method", "ochiai", "--runs", str(n)]),
        ("localize", "constituents", 30, lambda n: [nodes(n), "--runs", "1000"]),
        ("slice", "constituents", 10_000, lambda n: [nodes(n), "-p", "target", *into("a.sos")]),
        ("mutate", "mutants", 10, lambda n: [TSUNAMI, "--sample", str(n)]),
        ("mutate", "runs", 1_000, lambda n: [RESCUE, "--sample", "5", "--runs", str(n)]),
        ("mutate", "constituents", 1_000, lambda n: [nodes(n), *few]),
        ("mutate", "lines, with `--only`", 1_000, lambda n: [stages(n), "--only", "Stage1", *few]),
        ("mutate", "lines, and so mutants to screen", 100, lambda n: [stages(n), *few]),
        ("mutate", "goals", 100, lambda n: [saved("goals.sos", goals(n)), "--sample", "3"]),
        ("generate", "states", 2_500, lambda n: [tanks(n), *into(f"tanks{n}")]),
        ("generate", "mutants", 15, lambda n: [
            str(ALARM / "car_alarm.uml"), "--sample", str(n), *into(f"alarm{n}"),
        ]),
        ("generate", "SCXML states", 25, lambda n: [machine(n, 3), *ten, *into(f"ring{n}")]),
        ("generate", "SCXML states, each with its own signal", 25, lambda n: [
            machine(n, n), *ten, *into(f"signals{n}"),
        ]),
        ("generate", "components", 25, lambda n: [
            plant(n, "event"), *ten, "--no-solver", *into(f"plant{n}"),
        ]),
        ("test", "tests in one recording", 100, lambda n: recorded(n, is_one_file=True)),
        ("test", "recordings in a folder", 100, lambda n: recorded(n, is_one_file=False)),
        ("test", "steps", 10_000, lambda n: [
            saved("walk.aut", walk(n)), "--against", str(ALARM / "car_alarm.uml"),
        ]),
        ("convert", "states", 10_000, lambda n: [tanks(n), *into("tanks.aut")]),
    ]


def cpu_seconds(command: str, words: list[str]) -> float:
    return measure([str(SOSIE), command, *words]).cpu_seconds


def run(repeats: int) -> None:
    print("| Command | Of | Size | CPU seconds | Ten times the size | Ratio |")
    print("|---|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        for command, what, size, job in jobs_in(Path(name)):
            # The sizes take turns, so that both meet the same load.
            rounds = [
                (cpu_seconds(command, job(size)), cpu_seconds(command, job(10 * size)))
                for _ in range(repeats)
            ]
            small, large = (statistics.median(seconds) for seconds in zip(*rounds))
            figures = f"{size:,} | {small:.2f} | {large:.2f} | {large / small:.1f}"
            print(f"| `{command}` | {what} | {figures} |", flush=True)
