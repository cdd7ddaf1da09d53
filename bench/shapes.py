"""Seeds faults in generated systems of several shapes, and counts whom `sosie localize` accuses.

To add a shape, write a function that makes a `System`, and list it in `SHAPES`. Its text must end
its runs with `ticks`, and count in the variable `score` how well a run went. The goal is a score
that the healthy system reaches in about nine runs of ten. `sosie check` gives each change's cost.
"""

import json
import math
import os
import random
import statistics
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import SOSIE, check, measure

LEAST_COST = 0.05
GREATEST_HARMLESS_COST = 0.005
COST_RUNS = 4000


@dataclass(frozen=True)
class Fault:
    """A value from `mild` to `severe` for one attribute of one entity."""

    entity: str
    attribute: str
    mild: float
    severe: float

    def setting(self, chance: random.Random) -> str:
        return f"{self.entity}.{self.attribute}={chance.uniform(self.mild, self.severe):.3f}"


@dataclass(frozen=True)
class System:
    text: str
    faults: list[Fault]
    harmless: list[Fault]
    # The faults that go together. Without any, a pair is two of `faults`.
    pairs: list[tuple[Fault, Fault]]


def near(value: float, spread: float, chance: random.Random, index: str = "index") -> str:
    """An expression that gives each member a slightly different value."""
    return f"{value} + {spread} * sin({chance.uniform(1, 5):.3f} * {index} + {chance.random():.3f})"


def chain(chance: random.Random) -> System:
    """Each stage passes packets on to the next."""
    count = chance.randint(8, 20)
    text = f"""
        message Packet;
        environment {{ var score = 0; var energy = 0.0; }}
        system Source {{ step {{ send Packet; }} }}
        system Stage(care: real = 1, power = 1.0, place: int) {{
          step {{
            for _ in received(Packet) {{
              energy += power;
              if not chance(care) {{ continue; }}
              if place == {count - 1} {{ score += 1; }} else {{ send Packet; }}
            }}
          }}
        }}
        constituents {{
          source: Source;
          stage: Stage[{count}] {{ care = {near(0.985, 0.004, chance)}; place = index; }}
        }}
        links {{
          source -> stage[0];
          for i in 0..{count - 1} {{
            stage[i] -> stage[i + 1] {{ loss = {near(0.01, 0.003, chance, "i")}; }}
          }}
        }}
        ticks {count + 50};"""
    stages = [f"stage[{at}]" for at in range(count)]
    links = [f"{first}->{second}" for first, second in zip(stages, stages[1:])]
    return System(
        text,
        [Fault(stage, "care", 0.95, 0.8) for stage in stages]
        + [Fault(link, "loss", 0.04, 0.2) for link in links],
        [Fault(stage, "power", 2, 5) for stage in stages]
        + [Fault(link, "loss", 0, 0.001) for link in links],
        [],
    )


def star(chance: random.Random) -> System:
    """Sensors report to a hub, which can handle only so many reports in a tick."""
    count = chance.randint(6, 14)
    text = f"""
        message Report {{ size: real; }}
        environment {{ var score = 0; }}
        system Sensor(duty = 0.6, size = 1.0) {{
          step {{ if chance(duty) {{ send Report(size); }} }}
        }}
        system Hub {{
          step {{
            var handled = 0;
            for report in received(Report) {{ if report.size < 10 {{ handled += 1; }} }}
            score += min(handled, {math.ceil(0.7 * count)});
          }}
        }}
        constituents {{
          sensor: Sensor[{count}] {{ duty = {near(0.6, 0.015, chance)}; }}
          hub: Hub;
        }}
        links {{ sensor[*] -> hub {{ loss = 0.1; }} }}
        ticks 40;"""
    sensors = [f"sensor[{at}]" for at in range(count)]
    return System(
        text,
        [Fault(sensor, "duty", 0.5, 0.1) for sensor in sensors]
        + [Fault(f"{sensor}->hub", "loss", 0.25, 0.9) for sensor in sensors],
        [Fault(sensor, "size", 2, 9) for sensor in sensors]
        + [Fault(sensor, "duty", 0.7, 0.95) for sensor in sensors],
        [],
    )


def redundant_pairs(chance: random.Random) -> System:
    """Each site has two servers, of which one must be up, and a gateway, which must be."""
    sites = chance.randint(3, 8)
    text = f"""
        environment {{
          var score = 0;
          after {{
            if all(s in 0..{sites}: gateway[s].up and (server[2 * s].up or server[2 * s + 1].up)) {{
              score += 1;
            }}
          }}
        }}
        system Unit(failure = 0.0, repair = 0.5) {{
          public var up = true;
          step {{ if up {{ up = not chance(failure); }} else {{ up = chance(repair); }} }}
        }}
        constituents {{
          server: Unit[{2 * sites}] {{ failure = {near(0.002, 0.0004, chance)}; }}
          gateway: Unit[{sites}] {{ failure = {near(0.004, 0.0005, chance)}; }}
        }}
        ticks 60;"""
    servers = [Fault(f"server[{at}]", "failure", 0.1, 0.3) for at in range(2 * sites)]
    return System(
        text,
        [Fault(f"gateway[{at}]", "failure", 0.012, 0.08) for at in range(sites)],
        [Fault(server.entity, "failure", 0.01, 0.1) for server in servers],
        list(zip(servers[::2], servers[1::2])),
    )


def pool(chance: random.Random) -> System:
    """Workers take jobs from one queue, and spoil some of them."""
    count = chance.randint(8, 24)
    text = f"""
        environment {{
          var score = 0;
          var waiting = 0;
          var noise = 0.0;
          step {{ waiting += {math.ceil(0.45 * count)}; }}
        }}
        system Worker(pace = 0.5, spoils = 0.03, volume = 1.0) {{
          var busy = false;
          step {{
            if not busy and waiting > 0 {{ waiting -= 1; busy = true; }}
            if busy and chance(pace) {{
              busy = false;
              noise += volume;
              if not chance(spoils) {{ score += 1; }}
            }}
          }}
        }}
        constituents {{ worker: Worker[{count}] {{ pace = {near(0.45, 0.015, chance)}; }} }}
        order shuffled;
        ticks 40;"""
    workers = [f"worker[{at}]" for at in range(count)]
    return System(
        text,
        [Fault(worker, "pace", 0.35, 0.05) for worker in workers]
        + [Fault(worker, "spoils", 0.2, 0.9) for worker in workers],
        [Fault(worker, "volume", 2, 9) for worker in workers]
        + [Fault(worker, "pace", 0.55, 0.9) for worker in workers],
        [],
    )


def grid(chance: random.Random) -> System:
    """Each node repeats a signal to the east and to the south. The far corner counts it."""
    side = chance.randint(3, 5)
    last = side * side - 1
    text = f"""
        message Signal;
        environment {{ var score = 0; }}
        system Node(awake = 0.9, gain = 1.0) {{
          var used = 0.0;
          step {{
            var heard = index == 0;
            for _ in received(Signal) {{ heard = true; }}
            if heard and chance(awake) {{
              used += gain;
              if index == {last} {{ score += 1; }} else {{ send Signal; }}
            }}
          }}
        }}
        constituents {{ node: Node[{last + 1}] {{ awake = {near(0.9, 0.008, chance)}; }} }}
        links {{
          for i in 0..{side} {{
            for j in 0..{side - 1} {{
              node[{side} * i + j] -> node[{side} * i + j + 1] {{ loss = 0.15; }}
              node[{side} * j + i] -> node[{side} * (j + 1) + i] {{ loss = 0.15; }}
            }}
          }}
        }}
        ticks {2 * side + 40};"""
    nodes = [f"node[{at}]" for at in range(last + 1)]
    links = [f"{nodes[at]}->{nodes[at + 1]}" for at in range(last) if (at + 1) % side]
    links += [f"{first}->{second}" for first, second in zip(nodes, nodes[side:])]
    return System(
        text,
        [Fault(node, "awake", 0.75, 0.2) for node in nodes]
        + [Fault(link, "loss", 0.35, 0.9) for link in links],
        [Fault(node, "gain", 2, 9) for node in nodes]
        + [Fault(link, "loss", 0, 0.1) for link in links],
        [],
    )


SHAPES: dict[str, Callable[[random.Random], System]] = {
    "chain": chain,
    "star": star,
    "redundant pairs": redundant_pairs,
    "pool": pool,
    "grid": grid,
}


class Model:
    """A system in a file, with its goal."""

    def __init__(self, system: System, path: Path) -> None:
        self.path = str(path)
        path.write_text(system.text)
        score, _ = check([self.path, "-p", "E=? [ score ]", "--runs", "400", "-j", "1"])
        deviation = score["standard_error"] * math.sqrt(score["runs"])
        target = math.floor(score["estimate"] - 1.2 * deviation)
        path.write_text(f"{system.text}\ngoal enough: P=? [ F score >= {target} ];\n")
        self.values: dict[tuple[str, ...], float] = {}

    def arguments(self, settings: list[str]) -> list[str]:
        return [self.path, "-j", "1", *(word for one in settings for word in ("--set", one))]

    def value(self, settings: list[str]) -> float:
        """All versions make the same runs, so their differences are far more exact than they."""
        if tuple(settings) not in self.values:
            result, _ = check([*self.arguments(settings), "--runs", str(COST_RUNS)])
            self.values[tuple(settings)] = result["estimate"]
        return self.values[tuple(settings)]

    def cost(self, setting: str, others: list[str]) -> float:
        """What a change costs, alone or beside the others, whichever is more."""
        alone = self.value([]) - self.value([setting])
        return max(alone, self.value(others) - self.value(sorted([*others, setting])))


@dataclass(frozen=True)
class Case:
    culprits: set[str]
    settings: list[str]


def case_of(model: Model, faults: list[Fault], chance: random.Random) -> Case | None:
    """None unless each fault costs enough."""
    settings = sorted(fault.setting(chance) for fault in faults)
    costs = (model.cost(one, [other for other in settings if other != one]) for one in settings)
    is_costly = all(cost >= LEAST_COST for cost in costs)
    return Case({fault.entity for fault in faults}, settings) if is_costly else None


def single_fault(system: System, model: Model, chance: random.Random) -> Case | None:
    return case_of(model, [chance.choice(system.faults)], chance)


def pair(system: System, model: Model, chance: random.Random) -> Case | None:
    faults = chance.choice(system.pairs) if system.pairs else chance.sample(system.faults, 2)
    return case_of(model, list(faults), chance)


def no_fault(system: System, model: Model, chance: random.Random) -> Case | None:
    return Case(set(), [])


def harmless_change(system: System, model: Model, chance: random.Random) -> Case | None:
    setting = chance.choice(system.harmless).setting(chance)
    return Case(set(), [setting]) if model.cost(setting, []) <= GREATEST_HARMLESS_COST else None


SCENARIOS = {
    "one fault": single_fault,
    "two faults": pair,
    "no fault": no_fault,
    "harmless change": harmless_change,
}


def trial(shape: str, scenario: str, number: int) -> tuple[Case, dict[str, Any]]:
    chance = random.Random(f"{shape} {scenario} {number}")
    with tempfile.TemporaryDirectory() as folder:
        case = None
        while case is None:
            system = SHAPES[shape](chance)
            model = Model(system, Path(folder) / "model.sos")
            case = SCENARIOS[scenario](system, model, chance)
        # The seed is not that of the runs which have measured the costs.
        command = [str(SOSIE), "localize", "--json", "--seed", str(number + 1)]
        return case, json.loads(measure([*command, *model.arguments(case.settings)]).output)


def print_row(shape: str, scenario: str, trials: int) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda number: trial(shape, scenario, number), range(trials)))
    exact = sum(set(output["accused"]) == case.culprits for case, output in results)
    wrong = sum(bool(set(output["accused"]) - case.culprits) for case, output in results)
    runs = statistics.mean(output["runs"] for _, output in results)
    seconds = max(output["timing"]["seconds"] for _, output in results)
    row = [shape, scenario, str(trials), str(exact), str(wrong), f"{runs:,.0f}", f"{seconds:.1f}"]
    print("| " + " | ".join(row) + " |", flush=True)


def run(repeats: int) -> None:
    head = "Shape | Scenario | trials | exactly the culprits | another accused | mean runs"
    print(f"| {head} | most seconds, one thread |\n|---|---|--:|--:|--:|--:|--:|")
    for shape in SHAPES:
        for scenario in SCENARIOS:
            print_row(shape, scenario, 5 * repeats * repeats)
