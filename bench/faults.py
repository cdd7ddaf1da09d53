"""The faults that the localization benchmark seeds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from measure import ROOT

RESCUE = str(ROOT / "examples" / "rescue" / "rescue.sos")
RELAY = str(ROOT / "examples" / "relay" / "relay.sos")

# What one such member costs an otherwise healthy rescue team. From `sosie check --team` with
# 100,000 runs each, so with a standard error of 0.002.
TRUE_HARMS = {"rate=0.5": 0.614, "recognition=0.1": 0.418, "delay=50": 0.438}


@dataclass(frozen=True)
class Trial:
    model: str
    seed: int
    faults: dict[str, str]
    """For each faulty entity, its setting."""
    background: list[str] = field(default_factory=list)
    has_known_harms: bool = False

    def arguments(self) -> list[str]:
        faults = [f"{entity}.{setting}" for entity, setting in self.faults.items()]
        settings = [*self.background, *faults]
        return [self.model, "--seed", str(self.seed), *(f"--set={each}" for each in settings)]


@dataclass(frozen=True)
class Scenario:
    name: str
    make: Callable[[Random, int], Trial]


def rescue_entities(pool: int) -> dict[str, list[str]]:
    robots = [f"robot[{at}]" for at in range(pool)]
    drones = [f"drone[{at}]" for at in range(pool)]
    links = [f"{drone}->{robot}" for drone in drones for robot in robots]
    return {"robots": robots, "drones": drones, "links": links}


def rescue_trial(
    draws: Random, seed: int, counts: dict[str, int], varied: bool, pool: int
) -> Trial:
    entities = rescue_entities(pool)
    attributes = {"robots": "rate", "drones": "recognition"}
    healthy = {
        entity: draws.uniform(0.87, 1) if varied else 1.0
        for kind in attributes
        for entity in entities[kind]
    }
    faults = {}
    for kind, count in counts.items():
        for entity in draws.sample(entities[kind], count):
            if kind == "links":
                faults[entity] = "delay=50"
            else:
                divisor = 2 if kind == "robots" else 2.5 if varied else 10
                faults[entity] = f"{attributes[kind]}={healthy[entity] / divisor}"
    background = [
        f"{entity}.{attribute}={healthy[entity]}"
        for kind, attribute in attributes.items()
        for entity in entities[kind]
        if varied and entity not in faults
    ]
    return Trial(RESCUE, seed, faults, [f"pool={pool}", *background], not varied)


def rescue(name: str, varied: bool, *choices: dict[str, int], pool: int = 10) -> Scenario:
    """The trials take the choices in turn."""
    return Scenario(
        name, lambda draws, at: rescue_trial(draws, at, choices[at % len(choices)], varied, pool)
    )


def rescue_scenarios(name: str, varied: bool) -> list[Scenario]:
    kinds = ["robots", "drones", "links"]
    return [
        *(rescue(f"{name}: two {kind}", varied, {kind: 2}) for kind in kinds),
        rescue(f"{name}: one", varied, *({kind: 1} for kind in kinds)),
        rescue(f"{name}: five of a kind", varied, *({kind: 5} for kind in kinds)),
        rescue(f"{name}: one of each kind", varied, dict.fromkeys(kinds, 1)),
    ]


def relay(name: str, *faults: tuple[list[str], str, int]) -> Scenario:
    """Each fault is the candidates, their setting and how many get it."""

    def make(draws: Random, at: int) -> Trial:
        chosen = {
            entity: setting
            for candidates, setting, count in faults
            for entity in draws.sample(candidates, count)
        }
        return Trial(RELAY, at, chosen)

    return Scenario(name, make)


SENSORS = [f"sensor[{at}]" for at in range(12)]
RELAYS = [f"relay[{at}]" for at in range(6)]
RADIO_LINKS = [f"{sensor}->{station}" for sensor in SENSORS for station in RELAYS]

RESCUE_SCENARIOS = [*rescue_scenarios("varied", True), *rescue_scenarios("table", False)]
RELAY_SCENARIOS = [
    relay("two sensors", (SENSORS, "duty=0.4", 2)),
    relay("two links", (RADIO_LINKS, "loss=0.9", 2)),
    relay(
        "a sensor, a relay and a link",
        (SENSORS, "duty=0.4", 1),
        (RELAYS, "uptime=0.5", 1),
        (RADIO_LINKS, "loss=0.9", 1),
    ),
]
LARGE_POOL = rescue("large pool", False, {"robots": 1, "drones": 1, "links": 2}, pool=100)
HEALTHY_RESCUE = rescue("table, no fault", False, {})
HEALTHY_RELAY = relay("relay, no fault")
