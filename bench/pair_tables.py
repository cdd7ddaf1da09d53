"""Tables of spectra with and without a faulty pair, for the localization benchmark."""

from dataclasses import dataclass
from random import Random

PAIR = {"unit1", "unit2"}
UNITS = [f"unit{at}" for at in range(20)]


@dataclass(frozen=True)
class TableDesign:
    name: str
    teams: int
    runs_each: int
    chances: tuple[float, float, float]
    """The probability of a pass with none, one and both of the pair."""
    unlucky_share: float = 0
    """The share of teams that do badly for reasons of their own."""

    @property
    def joint_harm(self) -> float:
        """It is 0 unless the two do harm only together."""
        neither, one, both = self.chances
        return neither - both if one == neither else 0

    def table(self, draws: Random) -> str:
        lines = ["members,passes,runs"]
        for _ in range(self.teams):
            members = draws.sample(UNITS, 8)
            chance = self.chances[len(PAIR.intersection(members))]
            if draws.random() < self.unlucky_share:
                chance = 0.1
            passes = sum(draws.random() < chance for _ in range(self.runs_each))
            lines.append(f"{' '.join(members)},{passes},{self.runs_each}")
        return "\n".join(lines) + "\n"


TABLE_DESIGNS = [
    TableDesign("60 teams of 50 runs, a harm of 0.8", 60, 50, (0.85, 0.85, 0.05)),
    TableDesign("100 teams of 100 runs, a harm of 0.15", 100, 100, (0.85, 0.85, 0.7)),
    TableDesign("400 single runs, a harm of 0.5", 400, 1, (0.85, 0.85, 0.35)),
    TableDesign("no fault", 100, 50, (0.85, 0.85, 0.85)),
    TableDesign("no fault, but a tenth of the teams do badly", 40, 100, (0.9, 0.9, 0.9), 0.1),
    TableDesign("two single faults", 200, 50, (0.97, 0.83, 0.5)),
]
