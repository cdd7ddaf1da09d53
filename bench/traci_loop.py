"""Runs files of policies in a SUMO scenario as one would without Sosie: a TraCI loop in Python.

It keeps one `sumo` for all runs, gets all values by subscription, and talks to a light only when
its state changes. There is no amber, as in the paper. It shares no code with Sosie, so it also
checks what Sosie makes of a policy. It needs Debian's Python, which has TraCI.

For each file it prints a line of JSON, with each run's ticks and times up to the first timeout.
"""

import argparse
import ast
import importlib
import json
import operator
import os
import tempfile
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

traci = importlib.import_module("traci")
constants = traci.constants

Formula = Callable[["Streets"], float]
RELATIONS = {
    "G": operator.gt, "GE": operator.ge, "E": operator.eq, "LE": operator.le, "L": operator.lt
}
ARITHMETIC: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda left, right: left / right if right else 0,
}


class Streets:
    """The subscriptions of one run."""

    def __init__(self, edges: set[str]) -> None:
        self.kinds: dict[str, set[str]] = {}
        self.routes: dict[str, tuple[str, ...]] = {}
        self.watched: set[str] = set()
        self.first_departure: int | None = None
        self.ticks = 0
        traci.simulation.subscribe([
            constants.VAR_DEPARTED_VEHICLES_IDS,
            constants.VAR_ARRIVED_VEHICLES_IDS,
            constants.VAR_MIN_EXPECTED_VEHICLES,
        ])
        for edge in edges - {"ALL"}:
            traci.edge.subscribe(
                edge, [constants.LAST_STEP_VEHICLE_ID_LIST, constants.VAR_WAITING_TIME]
            )

    def step(self) -> bool:
        """Returns whether vehicles are left."""
        traci.simulationStep()
        self.ticks += 1
        news = traci.simulation.getSubscriptionResults()
        for vehicle in news[constants.VAR_DEPARTED_VEHICLES_IDS]:
            self.first_departure = self.first_departure or self.ticks
            self.kinds[vehicle] = {"all", traci.vehicle.getTypeID(vehicle)}
        for vehicle in news[constants.VAR_ARRIVED_VEHICLES_IDS]:
            del self.kinds[vehicle]
        return bool(news[constants.VAR_MIN_EXPECTED_VEHICLES])

    def vehicle_value(self, vehicle: str, variable: int) -> Any:
        if vehicle not in self.watched:
            self.watched.add(vehicle)
            traci.vehicle.subscribe(
                vehicle,
                [constants.VAR_WAITING_TIME, constants.VAR_ROUTE_INDEX, constants.VAR_ROAD_ID],
            )
        return traci.vehicle.getSubscriptionResults(vehicle)[variable]

    def vehicles_on(self, edge: str, kind: str) -> list[str]:
        present = self.kinds if edge == "ALL" else (
            traci.edge.getSubscriptionResults(edge)[constants.LAST_STEP_VEHICLE_ID_LIST]
        )
        return list(present) if kind == "all" else [v for v in present if kind in self.kinds[v]]

    def waiting_on(self, edge: str, kind: str) -> float:
        vehicles = self.vehicles_on(edge, kind)
        if edge != "ALL" and kind == "all":
            total = traci.edge.getSubscriptionResults(edge)[constants.VAR_WAITING_TIME]
        else:
            total = sum(self.vehicle_value(v, constants.VAR_WAITING_TIME) for v in vehicles)
        return float(total / len(vehicles)) if vehicles else 0

    def edges_ahead(self, vehicle: str, count: int | None) -> tuple[str, ...]:
        if vehicle not in self.routes:
            self.routes[vehicle] = traci.vehicle.getRoute(vehicle)[:-1]
        is_in_junction = self.vehicle_value(vehicle, constants.VAR_ROAD_ID).startswith(":")
        first = self.vehicle_value(vehicle, constants.VAR_ROUTE_INDEX) + is_in_junction
        return self.routes[vehicle][first:][:count]


def compiled(node: ast.expr, kind: str, edges: set[str]) -> Formula:
    """Adds the edges that it reads, whose names must be identifiers."""
    if isinstance(node, ast.BinOp):
        left, right = compiled(node.left, kind, edges), compiled(node.right, kind, edges)
        combine = ARITHMETIC[type(node.op)]
        return lambda streets: combine(left(streets), right(streets))
    if isinstance(node, ast.Call):
        edge = ast.unparse(node.args[0])
        edges.add(edge)
        if ast.unparse(node.func) == "NV":
            return lambda streets: len(streets.vehicles_on(edge, kind))
        return lambda streets: streets.waiting_on(edge, kind)
    number = float(ast.literal_eval(node))
    return lambda streets: number


class Policy:
    def __init__(self, element: ElementTree.Element, edges: set[str]) -> None:
        def text(path: str) -> str:
            return element.findtext(path, "").strip()

        def target(path: str) -> str:
            return element.findall(path)[0].attrib["target"]

        def formula(path: str, read: set[str]) -> Formula:
            return compiled(ast.parse(text(path), mode="eval").body, self.kind, read)

        self.priority = int(element.attrib["priority"])
        self.kind = target("factor/vehicle")
        self.watched: set[str] = set()
        self.left = formula(".//formula[@side='left']", self.watched)
        self.right = formula(".//formula[@side='right']", self.watched)
        edges |= self.watched
        if target("factor/location") == "all":
            self.watched = {"ALL"}
        self.relation = RELATIONS[text(".//formula[@side='operator']")]
        self.hold = max(1, int(text("factor/time")))
        self.reach = target("operation/location")
        self.edges = {(edge.text or "").strip() for edge in element.iter("edge")}
        self.duration = formula("operation/time", edges)
        self.light = text("operation/light")
        self.held = self.started = 0
        self.ticks_left = 0.0
        self.followed: set[str] = set()

    def advance(self, streets: Streets) -> None:
        self.held = self.held + 1 if self.relation(self.left(streets), self.right(streets)) else 0
        self.ticks_left -= 1
        if self.ticks_left <= 0 and self.held >= self.hold:
            self.ticks_left = self.duration(streets)
            self.started = streets.ticks
            self.followed = set()
        if self.ticks_left > 0 and self.reach.startswith("follow"):
            for edge in self.watched:
                self.followed.update(streets.vehicles_on(edge, self.kind))
            self.followed &= streets.kinds.keys()
            count = None if self.reach == "follow-all" else int(self.reach[15:-1])
            self.edges = {e for v in self.followed for e in streets.edges_ahead(v, count)}


class Light:
    """One that controls a single junction."""

    def __init__(self, name: str) -> None:
        self.name = name
        links = traci.trafficlight.getControlledLinks(name)
        self.approaches = [link[0][0].rsplit("_", 1)[0] for link in links]
        self.phases = [phase.state for phase in self.program().phases]
        self.shown: str | None = None

    def program(self) -> Any:
        logics = traci.trafficlight.getAllProgramLogics(self.name)
        return next(logic for logic in logics if logic.programID == "0")

    def green_for(self, signal: int, edges: set[str]) -> str:
        """It goes first only if the light's own program lets it, beside the other green ones."""
        others = [
            other for other, edge in enumerate(self.approaches)
            if edge in edges and edge != self.approaches[signal]
        ]
        is_free = all(any(p[signal] == "G" and p[o] in "Gg" for p in self.phases) for o in others)
        return "G" if is_free else "g"

    def state_for(self, running: list[Policy]) -> str | None:
        for policy in running:
            edges = set(self.approaches) if policy.reach == "all" else policy.edges
            if edges.isdisjoint(self.approaches):
                continue
            if policy.light == "y":
                return "o" * len(self.approaches)
            own = self.phases[self.program().currentPhaseIndex] if policy.light == "r" else ""
            return "".join(
                ("r" if edge in edges else own[signal]) if own
                else (self.green_for(signal, edges) if edge in edges else "r")
                for signal, edge in enumerate(self.approaches)
            )
        return None

    def obey(self, running: list[Policy]) -> None:
        state = self.state_for(running)
        if state is None and self.shown is not None:
            traci.trafficlight.setProgram(self.name, "0")
        elif state != self.shown:
            traci.trafficlight.setRedYellowGreenState(self.name, state)
        self.shown = state


def run(path: Path, lights: list[Light], timeout: float) -> dict[str, Any]:
    edges: set[str] = set()
    policies = [Policy(element, edges) for element in ElementTree.parse(path).getroot()]
    streets = Streets(edges)
    for light in lights:
        light.shown = None
    is_late = False
    while not is_late and streets.step():
        for policy in policies:
            policy.advance(streets)
        running = sorted(
            (policy for policy in policies if policy.ticks_left > 0),
            key=lambda policy: (policy.priority, policy.started),
        )
        for light in lights:
            light.obey(running)
        is_late = streets.ticks - (streets.first_departure or streets.ticks) > timeout
    total_time = streets.ticks - (streets.first_departure or 0)
    return {"ticks": streets.ticks, "total_time": total_time, "timed_out": total_time > timeout}


def travel_time(trips: Path) -> float:
    times = [
        float(trip.attrib["duration"]) + float(trip.attrib["departDelay"])
        for trip in ElementTree.parse(trips).getroot()
    ]
    return sum(times) / max(1, len(times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario")
    parser.add_argument("policies", type=Path, nargs="+")
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--timeout", type=float, default=3600, help="in simulated seconds")
    arguments = parser.parse_args()
    options = ["-c", arguments.scenario, "-X", "never", "--xml-validation.routes", "never",
               "--no-step-log", "--no-warnings"]
    results: list[list[dict[str, Any]]] = []
    with tempfile.TemporaryDirectory() as folder, open(os.devnull, "w") as nowhere:
        with redirect_stdout(nowhere):
            traci.start(["sumo", *options], stdout=nowhere)
        lights = [Light(name) for name in traci.trafficlight.getIDList()]
        for number, path in enumerate(arguments.policies):
            results.append([])
            for seed in range(arguments.runs):
                trips = f"{folder}/{number}-{seed}.xml"
                traci.load([*options, "--seed", str(seed), "--tripinfo-output", trips])
                results[-1].append(run(path, lights, arguments.timeout))
                if results[-1][-1]["timed_out"]:
                    break
        traci.close()
        for number, runs in enumerate(results):
            for seed, result in enumerate(runs):
                result["travel_time"] = travel_time(Path(folder, f"{number}-{seed}.xml"))
            print(json.dumps(runs))


if __name__ == "__main__":
    main()
