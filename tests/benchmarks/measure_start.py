"""Start-up and memory, in fresh processes, against an empty Qt window."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from tests.benchmarks.figures import Figure
from tests.benchmarks.games import save_battle

RUNS = 5
INPUTS = 100
FLOOR = "an empty Qt window"


def measure(home):
    save_battle(home, inputs=INPUTS)
    # In turns, so that a busy spell of the machine falls on both. The first pair only warms up.
    runs = [(launch(home, "empty"), launch(home, "fogdeck")) for _ in range(RUNS + 1)][1:]
    empty, fogdeck = zip(*runs, strict=True)

    floor = median(run["painted"] for run in empty)
    for name, mark, times_floor in (
        ("Window painted", "painted", 1.5),
        ("Saved game playable", "playable", 4.5),
        ("Saved game playable, against its limit", "playable", 5.5),
    ):
        value = median(run[mark] for run in fogdeck)
        yield Figure(
            name=name, value=value, unit="ms", floor=floor, floor_is=FLOOR, times_floor=times_floor
        )
    if "memory" in empty[0]:
        yield Figure(
            name=f"Resident memory at its peak, over {INPUTS} inputs",
            value=launch(home, "fogdeck", str(INPUTS))["memory"],
            unit="MB",
            floor=empty[0]["memory"],
            floor_is=FLOOR,
            at_most=150,
        )


def launch(home, *arguments):
    """The time of each mark that the process prints, or the value that comes with it."""
    marks = {}
    command = [sys.executable, str(Path(__file__).with_name("launched.py")), *arguments]
    # An installed Fogdeck runs from compiled files, whatever this shell says about writing them.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(home / "pyc")}
    started = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        for line in process.stdout:
            mark, *value = line.split()
            marks[mark] = float(value[0]) if value else (perf_counter() - started) * 1000
    assert process.returncode == 0
    return marks
