"""The time of JANI models from QComp, beside that of the PRISM models that they were made from."""

import math
import statistics
from dataclasses import dataclass
from pathlib import Path

from chains import MODELS, Case, cpu_seconds_per_run, job_of_at_least
from measure import check

SHORT_JOB_RUNS = 2000
SHORT_JOB_ROUNDS = 5


@dataclass(frozen=True)
class Twins:
    path: str  # without the ending
    constants: str
    stored_property: str  # of the JANI model
    written_property: str  # the same for the PRISM model
    prism_ending: str = ".prism"

    def cases(self, folder: Path) -> tuple[Case, Case]:
        name = Path(self.path).name
        prism = folder / (self.path + self.prism_ending)
        return (
            Case(name, prism, self.constants, self.written_property),
            Case(name, folder / f"{self.path}.jani", self.constants, self.stored_property),
        )


IN_DATA = [
    Twins("nand", "N=20,K=4", "reliable", "P=? [ F s=4 & z/N<0.1 ]"),
    Twins("brp", "N=64,MAX=2", "p1", "P=? [ F s=5 ]"),
    Twins("crowds", "TotalRuns=6,CrowdSize=20", "positive", "P=? [ F observe0>1 ]"),
    Twins("leader_sync.5-4", "-", "time", 'R{"num_rounds"}=? [ F "elected" ]'),
    Twins("egl", "N=5,L=2", "unfairA", 'P=? [ F !"knowA" & "knowB" ]'),
    Twins("tandem", "c=31,t=20", "customers_T", "R=? [ I=t ]"),
    Twins("polling.5", "T=2", "served", 'R{"served"}=? [ C<=T ]'),
    Twins("embedded", "MAX_COUNT=2,T=24", "failure_T", 'P=? [ F<=(T*3600) "down" ]'),
    Twins("mapk_cascade", "N=4,T=30", "reactions", 'R{"reactions"}=? [ C<=T ]'),
    Twins("cluster", "N=16,T=2000", "repairs", 'R{"num_repairs"}=? [ C<=T ]'),
    Twins("speed-ind", "T=2100", "change_state", "P=? [ F<=T S2>80 & S3<20 ]"),
]

TARGET = 'P=? [ F<=10000 "Target" ]'
IN_QCOMP = [
    Twins("ctmc/hill-toggle/hill-toggle", "-", "P=? [ F<=10 p2>10 ]", "P=? [ F<=10 p2>10 ]"),
    Twins("ctmc/p53/p53", "-", "RareEvent1", "P=? [ F<=5 p53>120 ]"),
    Twins("dtmc/haddad-monmege/haddad-monmege", "N=100,p=0.7", TARGET, TARGET, ".pm"),
]


def short_job_seconds(pair: tuple[Case, Case], rounds: int) -> list[float]:
    """The least CPU time of each, with reading and the engine that Sosie chooses."""
    options = ["--runs", str(SHORT_JOB_RUNS), "-j", "1"]
    times = [
        [check([*case.arguments(), *options])[1].cpu_seconds for case in pair]
        for _ in range(rounds)
    ]
    return [min(own) for own in zip(*times)]


def nanoseconds_per_step(pair: tuple[Case, Case], repeats: int) -> list[float]:
    """The median for each. Both make the same numbers of runs, and take turns."""
    runs = job_of_at_least(0.25, pair[0].sosie, SHORT_JOB_RUNS).runs
    times = []
    for _ in range(repeats):
        shorts = [case.sosie(runs) for case in pair]
        longs = [case.sosie(4 * runs) for case in pair]
        if not math.isclose(longs[0].steps_in_run, longs[1].steps_in_run, rel_tol=0.05):
            raise SystemExit(f"The twins of {pair[0].name} differ in their mean path lengths.")
        times.append(
            [1e9 * cpu_seconds_per_run(*jobs) / jobs[1].steps_in_run for jobs in zip(shorts, longs)]
        )
    return [statistics.median(own) for own in zip(*times)]


def run(folder: Path, repeats: int) -> None:
    pairs = [twins.cases(folder) for twins in IN_DATA]
    if MODELS is not None:
        pairs += [twins.cases(MODELS / "ahartmanns/qcomp/benchmarks") for twins in IN_QCOMP]
    print(f"CPU time on one thread: of a whole job of {SHORT_JOB_RUNS:,} runs, and of a step\n")
    print("| Model | PRISM job, ms | JANI job, ms | Ratio ", end="")
    print("| PRISM step, ns | JANI step, ns | Ratio |\n|---|--:|--:|--:|--:|--:|--:|")
    for pair in pairs:
        prism, jani = short_job_seconds(pair, SHORT_JOB_ROUNDS)
        jobs = f"{1000 * prism:.0f} | {1000 * jani:.0f} | {jani / prism:.2f}"
        prism, jani = nanoseconds_per_step(pair, repeats)
        steps = f"{prism:.1f} | {jani:.1f} | {jani / prism:.2f}"
        print(f"| {pair[0].name} | {jobs} | {steps} |", flush=True)
