"""The benchmarks of docs/benchmarks.md. `make bench` builds Sosie and runs them."""

import argparse
import os
from pathlib import Path

import baselines
import campaigns
import code_faults
import localization
import machines
import markov
import mutation
import programs
import ranks
import rescue
import scaling
import shapes
import slicing
import systems
import timed
import twins

SECTIONS = (
    "markov profiled aside jobs twins baselines campaigns scaling timed rescue slice programs "
    "mutate reuse lts machines code ranks localize shapes"
).split()


def run_section(name: str, data: Path, repeats: int, trials: int) -> None:
    table = data / "markov" / "speed.tsv"
    prism = os.environ.get("PRISM")
    match name:
        case "markov" | "jobs" | "twins" if not table.exists():
            print(f"There is no {table}, so the PRISM models are left out.")
        case "markov":
            markov.print_suite(table, prism, repeats)
        case "profiled":
            markov.print_public("profiled", prism, repeats)
        case "aside":
            markov.print_public("set aside", prism, repeats)
        case "jobs" if prism:
            markov.print_whole_jobs(table, prism, repeats)
        case "jobs":
            print("PRISM is not set, so whole jobs are not compared.")
        case "twins":
            twins.run(table.parent / "models", repeats)
        case "baselines":
            baselines.run(table, repeats)
        case "campaigns":
            campaigns.run(data, repeats)
        case "scaling":
            scaling.run(repeats)
        case "timed":
            timed.run(data / "uppaal", repeats)
        case "rescue":
            rescue.run(repeats)
        case "slice":
            slicing.run(repeats)
        case "programs":
            programs.run(repeats)
        case "mutate":
            mutation.print_questions()
        case "reuse":
            mutation.print_reuse()
        case "lts":
            systems.run(data / "lts" / "models", os.environ.get("LTSMIN_REDUCE"), repeats)
        case "machines":
            machines.run(repeats)
        case "code":
            code_faults.run()
        case "ranks":
            ranks.run(repeats)
        case "localize":
            localization.run(trials)
        case "shapes":
            shapes.run(repeats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds markov/, uppaal/ and lts/")
    parser.add_argument("--repeats", type=int, default=3, help="the rounds for a median")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--trials", type=int, default=90, help="for each row of `localize`")
    arguments = parser.parse_args()

    for name in arguments.only:
        run_section(name, arguments.data, arguments.repeats, arguments.trials)
        print(flush=True)


if __name__ == "__main__":
    main()
