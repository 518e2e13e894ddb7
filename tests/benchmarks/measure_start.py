"""Start-up and memory, in fresh processes, against an empty Qt window."""

import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from tests.benchmarks.figures import Figure
from tests.benchmarks.games import save_battle

RUNS = 7
FLOOR = "an empty Qt window"


def measure(home):
    save_battle(home, inputs=200)
    # In turns, so that a busy spell of the machine falls on both. The first pair warms the disk.
    runs = [(_launch("empty"), _launch("fogdeck")) for _ in range(RUNS + 1)][1:]
    empty, fogdeck = zip(*runs, strict=True)

    def figure(name, floor_mark, mark, unit, **target):
        return Figure(
            name=name,
            value=median(run[mark] for run in fogdeck),
            unit=unit,
            floor=median(run[floor_mark] for run in empty),
            floor_is=FLOOR,
            **target,
        )

    yield figure("Window painted", "painted", "painted", "ms", times_floor=1.5)
    yield figure("Saved game playable", "painted", "playable", "ms", times_floor=4.5)
    yield figure("Saved game playable, at worst", "painted", "playable", "ms", times_floor=5.5)
    if "memory" in fogdeck[0]:
        yield figure("Resident memory at its peak", "memory", "memory", "MB", at_most=150)


def _launch(which):
    """The time of each mark that the process prints, or the value that comes with it."""
    marks = {}
    command = [sys.executable, str(Path(__file__).with_name("launched.py")), which]
    started = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout:
            mark, *value = line.split()
            marks[mark] = float(value[0]) if value else (perf_counter() - started) * 1000
    assert process.returncode == 0
    return marks
