"""A long sitting in a fresh process: memory over 10,000 inputs, and the processor while idle."""

from tests.benchmarks.figures import Figure
from tests.benchmarks.games import save_battle
from tests.benchmarks.measure_start import FLOOR, launch

INPUTS = 10_000


def measure(home):
    save_battle(home)
    empty, sitting = launch(home, "empty", "idle"), launch(home, "fogdeck", str(INPUTS), "idle")
    if "memory" in empty:
        yield Figure(
            name="Resident memory in play, after 1,000 inputs",
            value=sitting["memory-early"],
            unit="MB",
            floor=empty["memory"],
            floor_is=FLOOR,
            times_floor=2.5,
        )
        yield Figure(
            name="Resident memory after 10,000 inputs",
            value=sitting["memory"],
            unit="MB",
            floor=sitting["memory-early"],
            floor_is="after 1,000",
            times_floor=1.05,
        )
    yield Figure(
        name="Processor time in five idle seconds",
        value=sitting["idle"],
        unit="ms",
        floor=empty["idle"],
        floor_is=FLOOR,
        at_most=5,
    )
