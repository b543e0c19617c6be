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

FPS = 40
# A frame is late if the time since the one before it is further than this from the period.
LATE_US = 1000
ROUNDS = 4
# On the busy machine, the game and the first two bare loops are late so seldom that they get this many more rounds.
MORE_ROUNDS = 12
SECONDS = 6
BUILT = Path(sys.argv[1]).resolve()
SCRATCH = tempfile.TemporaryDirectory()
TEMP = Path(SCRATCH.name)
GAME = [str(BUILT / "tickhopper"), "--config", "assets/default.ini", "--data-dir", str(TEMP)]
LAB = str(BUILT / "tickhopper-lab")
GAME_ROW = "**the whole game**, headless"
# The program and the way that it is asked for.
BARE_LOOPS = {
    "**`Pacer`**": ("peers", "precise"),
    "SDL 3.4's `SDL_DelayPrecise`": ("sdl3", "precise"),
    "`Pacer` with `Wait::Sleep`": ("peers", "sleep"),
    "busy wait on an Allegro 5 timer": ("baselines", "allegro"),
    "`spin_sleep_util` 0.1.1": ("peers", "spin_sleep_util"),
    "`game-loop` 1.3.0": ("peers", "game-loop"),
    "`game-loop`, sleeping 1 ms a pass": ("peers", "game-loop-sleeping"),
    "`SDL_AddTimer`": ("baselines", "addtimer"),
    "`SDL_Delay` for the rest of the frame": ("baselines", "delay"),
    "SDL2_gfx's frame-rate manager": ("baselines", "gfx"),
}
WINDOW_SIZES = ["1280x720", "1366x768", "1920x1080"]
LEVELS = sorted(path.stem for path in Path("assets/levels").glob("*.txt"))
# A long room whose exit is out of a jump's reach.
TOO_HIGH = "\n".join(["[map]", "." * 98 + "E.", "." * 97 + "###", *["." * 100] * 8, ".P" + "." * 98, "#" * 100])
# The keys that open each list of files from the title screen.
LISTS = {
    "Replays": "Up Up Enter Down Enter",
    "Your levels": "Down Enter Down Right Enter",
    "Editor": "Up Up Enter Enter",
}


@dataclass
class Run:
    """One process: when it was started, when its frames started and ended, and what it used."""

    began_ns: int
    times_ns: list[int]
    ends_ns: list[int]
    cpu_percent: float
    memory_mib: float

    def rate(self) -> float:
        return (len(self.times_ns) - 1) * 1e9 / (self.times_ns[-1] - self.times_ns[0])

    def work_percent(self, fps: int) -> float:
        """The share of a core that the frames' own work takes. The median leaves out frames that were interrupted."""
        return statistics.median(end - start for start, end in zip(self.times_ns, self.ends_ns)) * fps / 1e7


def errors_us(times_ns: list[int], fps: int) -> list[float]:
    return [abs(late - early - 1e9 / fps) / 1000 for early, late in zip(times_ns, times_ns[1:])]


def late_percent(errors: list[float]) -> float:
    return 100 * sum(error > LATE_US for error in errors) / len(errors)


def measure(command: list[str], times: Path, **env: str) -> Run:
    """`times` is a file that the command writes: a trace, or a row for each frame with its start and its end."""
    began = time.monotonic_ns()
    with open(TEMP / "stdout", "w") as stdout:
        process = subprocess.Popen(command, stdout=stdout, env={**os.environ, "RUST_LOG": "error", **env})
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {command}")
    cpu = (usage.ru_utime + usage.ru_stime) * 1e11 / (time.monotonic_ns() - began)
    with open(times) as file:
        rows = list(csv.reader(file))
    if rows[0][0].isdigit():
        starts, ends = [int(row[0]) for row in rows], [int(row[-1]) for row in rows]
    else:
        frames = [dict(zip(rows[0], row)) for row in rows[1:]]
        starts = [int(frame["time_ns"]) for frame in frames]
        ends = [int(it["time_ns"]) + 1000 * (int(it["update_us"]) + int(it["draw_us"])) for it in frames]
    return Run(began, starts, ends, cpu, usage.ru_maxrss / 1024)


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


def bare_loop(name: str, fps: int) -> Run:
    program, way = BARE_LOOPS[name]
    return measure([str(BUILT / program), way, str(SECONDS), *[str(fps)] * (program == "peers")], TEMP / "stdout")


def print_pacing(title: str, runs: dict[str, list[Run]], fps: int) -> None:
    print(f"\n| {title} | late starts, % | late ends, % | median error, µs | fps | CPU, % |\n|---|{'--:|' * 5}")
    for name, rounds in runs.items():
        starts = [error for run in rounds for error in errors_us(run.times_ns, fps)]
        ends = [error for run in rounds for error in errors_us(run.ends_ns, fps)]
        rate = statistics.mean(run.rate() for run in rounds)
        cpu = statistics.mean(run.cpu_percent - run.work_percent(fps) for run in rounds)
        late = f"{late_percent(starts):.2f} | {late_percent(ends):.2f}"
        print(f"| {name} | {late} | {statistics.median(starts):.1f} | {rate:.3f} | {cpu:.2f} |")


def pacing() -> None:
    spinner = [sys.executable, "-c", "import time\nend = time.time() + 900\nwhile time.time() < end: pass"]
    for title, spinners in [("Idle", 0), ("Every core busy", os.cpu_count() or 1)]:
        runs: dict[str, list[Run]] = {name: [] for name in [GAME_ROW, *BARE_LOOPS]}
        with running([spinner] * spinners):
            for turn in range(ROUNDS + (MORE_ROUNDS if spinners else 0)):
                runs[GAME_ROW].append(headless(SECONDS, "play", "--bot", "1"))
                for name in list(BARE_LOOPS)[: None if turn < ROUNDS else 2]:
                    runs[name].append(bare_loop(name, FPS))
        print_pacing(title, runs, FPS)


def rates() -> None:
    for fps in [128, 1000]:
        runs: dict[str, list[Run]] = {"**`Pacer`**": [], "`spin_sleep_util` 0.1.1": []}
        for _ in range(2 * ROUNDS):
            for name, rounds in runs.items():
                rounds.append(bare_loop(name, fps))
        print_pacing(f"Idle, at {fps} Hz", runs, fps)


def drift() -> None:
    times = headless(60, "play", "--bot", "1").times_ns
    print(f"\ndrift over a minute: {len(times) - 1 - (times[-1] - times[0]) * FPS / 1e9:+.4f} frames")


def world() -> None:
    print(f"\n{subprocess.check_output([LAB, 'bench'], text=True)}", end="")


def window() -> None:
    print("\n| window | pictures a second | CPU, % of a core | memory, MiB | first picture, s |\n|---|--:|--:|--:|--:|")
    columns = [window_of(size) for size in WINDOW_SIZES]
    print(f"\n| `ston`: fps / empty frames = ratio | {' | '.join(WINDOW_SIZES)} |\n|---|{'--:|' * len(columns)}")
    for level, cells in zip(LEVELS, zip(*columns)):
        shown = [f"{rate:.0f} / {empty:.0f} = {ratio:.2f}" for ratio, rate, empty in cells]
        print(f"| {level} | {' | '.join(shown)} |")


def window_of(size: str) -> list[tuple[float, float, float]]:
    """Prints the rows of the menu and the game. Gives each level's ratio, its rate and that of empty frames."""
    with running([["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{size}x24"]]) as (xvfb,):
        assert xvfb.stdout
        display, presents = f":{xvfb.stdout.readline().strip()}", TEMP / "presents"
        # The dummy driver has the mixer run as it would with a sound card.
        env = {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy", "LD_PRELOAD": str(BUILT / "presents.so")}

        def shown(*command: str) -> Run:
            return measure(list(command), presents, PRESENTS=str(presents), WINDOW_SIZE=size, **env)

        for name, command in [("menu", []), ("game", ["replay", "assets/replays/12-the-great-bell.replay"])]:
            run = shown(*GAME, *command, "--seconds", "15")
            first = (run.times_ns[0] - run.began_ns) / 1e9
            print(f"| {name}, {size} | {run.rate():.2f} | {run.cpu_percent:.1f} | {run.memory_mib:.0f} | {first:.3f} |")

        # A bot plays each level, in short turns with empty pictures.
        def turn(level: str) -> tuple[float, float, float]:
            empty = shown(str(BUILT / "empty"), "1").rate()
            rate = shown(*GAME, "play", level, "--bot", "1", "--cheat", "ston", "--seconds", "1").rate()
            return rate / empty, rate, empty

        rounds = [[turn(level) for level in LEVELS] for _ in range(3)]
        return [statistics.median_low(turns) for turns in zip(*rounds)]


def server() -> None:
    join = [*GAME, "join", "127.0.0.1:24941", "--headless", "--seconds", "40", "--bot"]
    with running([[*join, str(seed)] for seed in range(8)]) as clients:
        run = headless(30, "host", "12", "--set", "bind=127.0.0.1", "--set", "port=24941")
        if any(client.wait() != 0 for client in clients):
            sys.exit("a client did not stay to the end")
    print(f"\ndedicated server with eight players: {run.cpu_percent:.2f}% of a core, {run.memory_mib:.0f} MiB")


def search() -> None:
    def seconds(level: str, status: int) -> float:
        began = time.monotonic()
        if subprocess.run([*GAME, "check", "--solve", level], capture_output=True).returncode != status:
            sys.exit(f"check --solve {level} did not exit with {status}")
        return time.monotonic() - began

    times = sorted(seconds(level, 0) for level in LEVELS)
    (TEMP / "too-high.txt").write_text(TOO_HIGH)
    print(f"\ncheck --solve: {times[0]:.1f} to {times[-1]:.1f} s, median {statistics.median(times):.1f} s")
    print(f"check --solve gives up in {seconds(str(TEMP / 'too-high.txt'), 1):.1f} s")


def files() -> None:
    def turn(folder: Path, keys: str) -> list[float]:
        return list(map(float, subprocess.check_output([LAB, "time-list", str(folder), *keys.split()]).split()))

    print("\n| list | files | first page, ms | with its times, ms | last file found, ms | memory, MiB |")
    print(f"|---|{'--:|' * 5}")
    for count in [500, 5000]:
        folder = TEMP / f"files-{count}"
        subprocess.check_call([LAB, "write-files", str(folder), str(count)])
        for name, keys in LISTS.items():
            *times, memory = map(statistics.median, zip(*(turn(folder, keys) for _ in range(5))))
            print(f"| {name} | {count} | {' | '.join(f'{ms:.0f}' for ms in times)} | {memory / 1024:.1f} |")


PARTS: list[Callable[[], None]] = [pacing, rates, drift, window, server, world, search, files]
for part in PARTS:
    if part.__name__ in sys.argv[2:] or len(sys.argv) == 2:
        part()
        sys.stdout.flush()
