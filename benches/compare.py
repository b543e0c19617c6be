"""Runs Tickhopper and the baselines in turns, and prints Markdown tables. See scripts/bench."""

import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

PERIOD_NS = 25_000_000
ROUNDS = 3
SECONDS = 6
BUILT = Path(sys.argv[1]).resolve()
SCRATCH = tempfile.TemporaryDirectory()
TEMP = Path(SCRATCH.name)
GAME = [str(BUILT / "tickhopper"), "--config", "assets/default.ini", "--data-dir", str(TEMP)]
LAB = str(BUILT / "tickhopper-lab")
BASELINES = {
    "busy wait on an Allegro 5 timer": "allegro",
    "`SDL_AddTimer`": "addtimer",
    "`SDL_Delay` for the rest of the frame": "delay",
    "SDL2_gfx's frame-rate manager": "gfx",
}


@dataclass
class Run:
    """One process: when it was started, the times of its frames, and what it used."""

    began_ns: int
    times_ns: list[int]
    cpu_percent: float
    memory_mib: float

    def rate(self) -> float:
        return (len(self.times_ns) - 1) * 1e9 / (self.times_ns[-1] - self.times_ns[0])

    def errors_us(self) -> list[float]:
        return [abs(late - early - PERIOD_NS) / 1000 for early, late in zip(self.times_ns, self.times_ns[1:])]


def measure(command: list[str], times: Path, **env: str) -> Run:
    """`times` is a trace or a list of nanoseconds, which the command writes."""
    began = time.monotonic_ns()
    with open(TEMP / "stdout", "w") as stdout:
        process = subprocess.Popen(command, stdout=stdout, env={**os.environ, "RUST_LOG": "error", **env})
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {command}")
    cpu = (usage.ru_utime + usage.ru_stime) * 1e11 / (time.monotonic_ns() - began)
    with open(times) as rows:
        return Run(began, [int(row[0]) for row in csv.reader(rows) if row[0].isdigit()], cpu, usage.ru_maxrss / 1024)


def headless(seconds: int, *command: str) -> Run:
    trace = TEMP / "trace.csv"
    return measure([*GAME, *command, "--headless", "--seconds", str(seconds), "--trace", str(trace)], trace)


@contextmanager
def running(commands: list[list[str]]) -> Iterator[list[subprocess.Popen[str]]]:
    processes = [subprocess.Popen(it, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) for it in commands]
    try:
        yield processes
    finally:
        for process in processes:
            process.terminate()
            process.wait()


def pacing() -> None:
    spinner = [sys.executable, "-c", "import time\nend = time.time() + 600\nwhile time.time() < end: pass"]
    for title, spinners in [("Idle", 0), ("Every core busy", os.cpu_count() or 1)]:
        runs: dict[str, list[Run]] = {name: [] for name in ["Tickhopper", *BASELINES]}
        with running([spinner] * spinners):
            for _ in range(ROUNDS):
                runs["Tickhopper"].append(headless(SECONDS, "play", "--bot", "1"))
                for name, way in BASELINES.items():
                    runs[name].append(measure([str(BUILT / "baselines"), way, str(SECONDS)], TEMP / "stdout"))
        print(f"\n| {title} | fps | error p50, µs | p90 | p99 | CPU, % of a core |\n|---|--:|--:|--:|--:|--:|")
        for name, rounds in runs.items():
            cuts = statistics.quantiles([error for run in rounds for error in run.errors_us()], n=100)
            rate, cpu = statistics.mean(run.rate() for run in rounds), statistics.mean(run.cpu_percent for run in rounds)
            print(f"| {name} | {rate:.3f} | {cuts[49]:.1f} | {cuts[89]:.1f} | {cuts[98]:.1f} | {cpu:.2f} |")


def drift() -> None:
    times = headless(60, "play", "--bot", "1").times_ns
    print(f"\ndrift over a minute: {len(times) - 1 - (times[-1] - times[0]) / PERIOD_NS:+.4f} frames")


def world() -> None:
    print(f"\n{subprocess.check_output([LAB, 'bench'], text=True)}", end="")


def window() -> None:
    with running([["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]]) as (xvfb,):
        assert xvfb.stdout
        display, presents = f":{xvfb.stdout.readline().strip()}", TEMP / "presents"
        # The dummy driver has the mixer run as it would with a sound card.
        env = {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy", "LD_PRELOAD": str(BUILT / "presents.so")}

        def shown(*command: str) -> Run:
            return measure(list(command), presents, PRESENTS=str(presents), **env)

        print("\n| window | pictures a second | CPU, % of a core | memory, MiB | first picture, s |\n|---|--:|--:|--:|--:|")
        for name, command in [("menu", []), ("game", ["replay", "assets/replays/12-the-great-bell.replay"])]:
            run = shown(*GAME, *command, "--seconds", "15")
            first = (run.times_ns[0] - run.began_ns) / 1e9
            print(f"| {name} | {run.rate():.2f} | {run.cpu_percent:.1f} | {run.memory_mib:.0f} | {first:.3f} |")

        # A bot plays each level, in short turns with empty pictures.
        def turn(level: str) -> tuple[float, float, float]:
            empty = shown(LAB, "empty-frames", "1").rate()
            rate = shown(*GAME, "play", level, "--bot", "1", "--cheat", "ston", "--seconds", "1").rate()
            return rate / empty, rate, empty

        levels = sorted(path.stem for path in Path("assets/levels").glob("*.txt"))
        rounds = [[turn(level) for level in levels] for _ in range(5)]
        print("\n| `ston`, median of five turns | fps | empty frames | ratio |\n|---|--:|--:|--:|")
        for level, turns in zip(levels, zip(*rounds)):
            ratio, rate, empty = statistics.median_low(turns)
            print(f"| {level} | {rate:.0f} | {empty:.0f} | {ratio:.2f} |")


def server() -> None:
    join = [*GAME, "join", "127.0.0.1:24941", "--headless", "--seconds", "40", "--bot"]
    with running([[*join, str(seed)] for seed in range(8)]) as clients:
        run = headless(30, "host", "12", "--set", "bind=127.0.0.1", "--set", "port=24941")
        if any(client.wait() != 0 for client in clients):
            sys.exit("a client did not stay to the end")
    print(f"\ndedicated server with eight players: {run.cpu_percent:.2f}% of a core, {run.memory_mib:.0f} MiB")


PARTS: list[Callable[[], None]] = [pacing, drift, window, server, world]
for part in PARTS:
    if part.__name__ in sys.argv[2:] or len(sys.argv) == 2:
        part()
        sys.stdout.flush()
