"""What campaigns on models cost: as they are, with `--no-reuse`, and in the release."""

import json
import statistics
from pathlib import Path

from measure import RELEASE, ROOT, SOSIE, Usage, measure

EXAMPLES = ROOT / "examples"


def campaigns_in(data: Path) -> dict[str, list[str]]:
    def chain(file: str, constants: str, goal: str) -> list[str]:
        model = data / "markov" / "models" / file
        return [str(model), "--set", constants, "-p", goal, "--sample", "50"]

    return {
        "rescue, all mutants": [str(EXAMPLES / "rescue" / "rescue.sos")],
        "tsunami, 60 mutants": [str(EXAMPLES / "tsunami" / "tsunami.sos"), "--sample", "60"],
        "platoon, 30 mutants, 200 runs": [
            str(data / "sos" / "platoon.sos"), "--sample", "30", "--runs", "200",
        ],
        "brp, 50 mutants": chain("brp.pm", "N=64,MAX=2", "P=? [ F<=3000 s=5 ]"),
        "kanban, 50 mutants": chain("kanban.sm", "t=2", 'R{"throughput"}=? [ C<=500 ]'),
        "cluster, 50 mutants": chain("cluster.sm", "N=16", 'R{"num_repairs"}=? [ C<=2000 ]'),
        "charger, 10 mutants": [
            str(EXAMPLES / "timed" / "charger.xml"), "-p", "1", "--sample", "10",
        ],
    }


def one_round(arguments: list[str]) -> list[Usage]:
    """With reuse, without it, and in the release if there is one."""
    words = ["mutate", *arguments, "--json", "-j", "1"]
    shared, alone = measure([str(SOSIE), *words]), measure([str(SOSIE), *words, "--no-reuse"])
    if json.loads(shared.output)["mutants"] != json.loads(alone.output)["mutants"]:
        raise SystemExit("reuse changed a result")
    return [shared, alone, *([measure([str(RELEASE), *words])] if RELEASE else [])]


def run(data: Path, repeats: int) -> None:
    print(
        "| Campaign | Killed | CPU seconds | with --no-reuse | Same verdicts "
        "| The release | Killed there | Ratio |"
    )
    print("|---|--:|--:|--:|---|--:|--:|--:|")
    for name, arguments in campaigns_in(data).items():
        rounds = [one_round(arguments) for _ in range(repeats)]
        seconds = [statistics.median(use.cpu_seconds for use in uses) for uses in zip(*rounds)]
        kills = [json.loads(use.output)["counts"]["killed"] for use in rounds[0]]
        release = " | | "
        if RELEASE:
            release = f"{seconds[2]:.1f} | {kills[2]} | {seconds[2] / seconds[0]:.1f}"
        own = f"{kills[0]} | {seconds[0]:.1f} | {seconds[1]:.1f}"
        print(f"| {name} | {own} | yes | {release} |", flush=True)
