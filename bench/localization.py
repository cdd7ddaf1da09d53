"""Seeds faults, and measures where each method of `sosie localize` ranks them."""

import json
import os
import random
import statistics
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from faults import (
    HEALTHY_RELAY,
    HEALTHY_RESCUE,
    LARGE_POOL,
    RELAY_SCENARIOS,
    RESCUE_SCENARIOS,
    TRUE_HARMS,
    Scenario,
    Trial,
)
from measure import SOSIE, measure, peak_mebibytes
from pair_tables import PAIR, TABLE_DESIGNS, TableDesign

FORMULAS = ["tarantula", "ochiai", "dstar", "op2"]
Result = TypeVar("Result")


@dataclass(frozen=True)
class Finding:
    trial: Trial
    output: dict[str, Any]

    def last_rank(self) -> int:
        """Ties take the worst rank, and an entity that was never tried ranks last."""
        ranking = self.output["ranking"]
        faults = [entry for entry in ranking if entry["entity"] in self.trial.faults]
        if not all(entry["tried"] for entry in faults):
            return len(ranking)
        lowest = min(float(entry["score"]) for entry in faults)
        return sum(entry["tried"] and float(entry["score"]) >= lowest for entry in ranking)

    def exam(self) -> float:
        return 100 * (1 - self.last_rank() / len(self.output["ranking"]))

    def accuses_all(self) -> bool:
        return set(self.trial.faults) <= set(self.output["accused"])

    def accuses_wrongly(self) -> bool:
        return any(
            entry["stands_out"]
            and not {entry["entity"], *entry["together_with"]} & set(self.trial.faults)
            for entry in self.output["ranking"]
        )


def localize(arguments: list[str]) -> dict[str, Any]:
    usage = measure([str(SOSIE), "localize", "--json", *arguments])
    output: dict[str, Any] = json.loads(usage.output)
    return output


def by_default(trial: Trial) -> Finding:
    return Finding(trial, localize([*trial.arguments(), "-j", "1"]))


def by_formulas(trial: Trial) -> list[Finding]:
    """All rank the same 100 teams. The file lacks the entities that were never tried."""
    with tempfile.TemporaryDirectory() as folder:
        spectra = f"{folder}/teams.csv"
        saving = ["--method", FORMULAS[0], "--save-spectra", spectra, "-j", "1"]
        first = localize([*trial.arguments(), *saving])
        outputs = [localize(["--spectra", spectra, "--method", name]) for name in FORMULAS[1:]]
    for output in outputs:
        output["ranking"] += [entry for entry in first["ranking"] if not entry["tried"]]
    return [Finding(trial, output) for output in (first, *outputs)]


def for_trials(scenario: Scenario, count: int, work: Callable[[Trial], Result]) -> list[Result]:
    trials = [scenario.make(random.Random(f"{scenario.name} {at}"), at) for at in range(count)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, trials))


def percent(truths: list[bool]) -> str:
    return f"{100 * statistics.mean(truths):.0f}%"


def mean_exam(findings: list[Finding]) -> str:
    return f"{statistics.mean(finding.exam() for finding in findings):.2f}"


def print_table(scenarios: list[Scenario], trials: int) -> dict[str, list[Finding]]:
    head = ["Faults", *FORMULAS, "bayes", "best possible", "all in top 5"]
    head += ["all accused", "another accused", "mean teams", "mean runs", "most runs"]
    print("| " + " | ".join(head) + " |\n|---|" + "--:|" * (len(head) - 1))
    everything = {}
    for scenario in scenarios:
        findings = for_trials(scenario, trials, by_default)
        others = zip(*for_trials(scenario, trials, by_formulas))
        runs = [finding.output["runs"] for finding in findings]
        best = 100 * (1 - len(findings[0].trial.faults) / len(findings[0].output["ranking"]))
        row = [scenario.name, *(mean_exam(list(column)) for column in others)]
        row += [mean_exam(findings), f"{best:.2f}"]
        row.append(percent([finding.last_rank() <= 5 for finding in findings]))
        row.append(percent([finding.accuses_all() for finding in findings]))
        row.append(percent([finding.accuses_wrongly() for finding in findings]))
        row.append(f"{statistics.mean(finding.output['teams'] for finding in findings):,.0f}")
        row += [f"{statistics.mean(runs):,.0f}", f"{max(runs):,}"]
        print("| " + " | ".join(row) + " |", flush=True)
        everything[scenario.name] = findings
    print()
    return everything


def print_coverage(findings: dict[str, list[Finding]]) -> None:
    print("| Faults | intervals | hold the true harm | mean width | mean error |")
    print("|---|--:|--:|--:|--:|")
    for name, found in findings.items():
        entries = [
            (entry, TRUE_HARMS[finding.trial.faults[entry["entity"]]])
            for finding in found
            for entry in finding.output["ranking"]
            if finding.trial.has_known_harms and entry["entity"] in finding.trial.faults
        ]
        if entries:
            covered = percent([entry["low"] <= harm <= entry["high"] for entry, harm in entries])
            width = statistics.mean(entry["high"] - entry["low"] for entry, _ in entries)
            error = statistics.mean(entry["harm"] - harm for entry, harm in entries)
            print(f"| {name} | {len(entries)} | {covered} | {width:.3f} | {error:+.3f} |")
    seconds = [each.output["timing"]["seconds"] for found in findings.values() for each in found]
    median = statistics.median(seconds)
    print(f"\nOn one thread: median {median:.1f} s, most {max(seconds):.1f} s\n")


def print_false_alarms(scenario: Scenario, trials: int) -> None:
    findings = for_trials(scenario, trials, by_default)
    alarms = sum(finding.accuses_wrongly() for finding in findings)
    runs = statistics.mean(finding.output["runs"] for finding in findings)
    print(f"{scenario.name}: something stands out in {alarms} of {trials:,} trials;", end=" ")
    print(f"{runs:,.0f} runs on average\n", flush=True)


def print_large_pool(trials: int) -> None:
    print("| Trial | Ranks of the faults | Another accused | Runs | Seconds | Peak MiB |")
    print("|--:|---|---|--:|--:|--:|")
    for at in range(trials):
        trial = LARGE_POOL.make(random.Random(f"{LARGE_POOL.name} {at}"), at)
        output, mebibytes = peak_mebibytes([str(SOSIE), "localize", "--json", *trial.arguments()])
        finding = Finding(trial, json.loads(output))
        names = [entry["entity"] for entry in finding.output["ranking"]]
        ranks = ", ".join(map(str, sorted(names.index(fault) + 1 for fault in trial.faults)))
        cost = f"{finding.output['runs']:,} | {finding.output['timing']['seconds']:.1f}"
        wrong = "yes" if finding.accuses_wrongly() else "no"
        print(f"| {at + 1} | {ranks} | {wrong} | {cost} | {mebibytes:.0f} |", flush=True)


def ranked_table(design: TableDesign, seed: int) -> dict[str, Any]:
    with tempfile.NamedTemporaryFile("w", suffix=".csv") as file:
        file.write(design.table(random.Random(f"{design.name} {seed}")))
        file.flush()
        return localize(["--spectra", file.name, "-j", "1"])


def print_pairs_in_spectra(trials: int) -> None:
    print("| Table | the pair alone | interval holds the harm | a false pair |")
    print("|---|--:|--:|--:|")
    for design in TABLE_DESIGNS:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            outputs = list(pool.map(ranked_table, [design] * trials, range(trials)))
        true = PAIR if design.joint_harm else set()
        pairs = [pair for output in outputs for pair in output["pairs"]]
        found = [pair for pair in pairs if set(pair["entities"]) == true]
        exact = [bool(each["pairs"]) and set(each["accused"]) == true for each in outputs]
        holds = [pair["low"] <= design.joint_harm <= pair["high"] for pair in found]
        false = [any(set(pair["entities"]) != true for pair in each["pairs"]) for each in outputs]
        row = [percent(exact) if true else "", percent(holds) if holds else "", percent(false)]
        print(f"| {design.name} | " + " | ".join(row) + " |", flush=True)
    print()


def run(trials: int) -> None:
    """The paper has 90 trials."""
    print_coverage(print_table(RESCUE_SCENARIOS, trials))
    print_false_alarms(HEALTHY_RESCUE, trials * 1000 // 90)
    print_table(RELAY_SCENARIOS, trials)
    print_false_alarms(HEALTHY_RELAY, trials * 300 // 90)
    print_pairs_in_spectra(trials)
    print_large_pool(max(1, trials // 18))
