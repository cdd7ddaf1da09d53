"""The rescue example: against plain C++, on two threads, and its memory."""

import statistics

from measure import ROOT, SOSIE, Work, check, measure, peak_mebibytes, sosie_work, steps_per_second

MODEL = str(ROOT / "examples" / "rescue" / "rescue.sos")
BASELINE = str(ROOT / "build" / "rescue_baseline")


def baseline(runs: int) -> Work:
    usage = measure([BASELINE, str(runs)])
    return Work(int(usage.output.split()[1]), usage.cpu_seconds)


def engine_rate(engine: str, runs: int) -> float:
    return steps_per_second(lambda count: sosie_work([MODEL, "--engine", engine], count), runs)


def speed_up() -> float:
    """Whole jobs by the clock on the wall, start-up and compilation included."""
    one, two = (check([MODEL, "--runs", "100000", "-j", jobs])[1].seconds for jobs in "12")
    return one / two


def memory_for(runs: int) -> float:
    command = [str(SOSIE), "check", MODEL, "--runs", str(runs), "--engine", "compile"]
    return peak_mebibytes(command)[1]


def run(repeats: int) -> None:
    rounds = [
        (
            steps_per_second(baseline, 100_000),
            engine_rate("compile", 50_000),
            engine_rate("interpret", 3_000),
        )
        for _ in range(repeats)
    ]
    plain, compiled, interpreted = (statistics.median(rates) for rates in zip(*rounds))
    print("The rescue example, one thread\n")
    print("| Program | Million ticks per CPU second | Time, relative |\n|---|--:|--:|")
    for name, rate in (("plain C++", plain), ("compiled", compiled), ("interpreted", interpreted)):
        print(f"| {name} | {rate / 1e6:.2f} | {plain / rate:.1f} |")

    runs = 100_000
    ours = check([MODEL, "--runs", str(runs)])[0]["estimate"]
    theirs = float(measure([BASELINE, str(runs)]).output.split()[0])
    print(f"\nEstimates from {runs:,} runs: {ours:.3f} by Sosie, {theirs:.3f} by plain C++")
    ratio = statistics.median(speed_up() for _ in range(repeats))
    print(f"Two threads: {ratio:.2f} times as fast as one")
    few, many = memory_for(10_000), memory_for(1_000_000)
    print(f"Peak memory: {few:.1f} MiB for 10,000 runs, {many:.1f} MiB for 1,000,000")
