"""Runs every measure, or those named, and prints a table. Exit status 1: a target was missed."""

import argparse
import os
import pkgutil
import platform
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

PREFIX = "measure_"
ROW = "{:<56}{:>11}{:>11}{:>8}  {:<20}{}"


def main():
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    known = [each.name.removeprefix(PREFIX) for each in modules if each.name.startswith(PREFIX)]
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(known)}")
    names = parser.parse_args().names or known
    if unknown := set(names) - set(known):
        parser.error(f"there is no measure {', '.join(unknown)}; choose from {', '.join(known)}")
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

    screen = os.environ.get("QT_QPA_PLATFORM", "the desktop")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(f"Windows on {screen}\n")
    print(ROW.format("Measure", "Figure", "Floor", "Ratio", "Target", "The floor is"))
    missed = False
    for name in names:
        with TemporaryDirectory(prefix="fogdeck-benchmark-") as home:
            os.environ["FOGDECK_HOME"] = home
            for figure in import_module(f"{__package__}.{PREFIX}{name}").measure(Path(home)):
                print(ROW.format(*figure.cells()), flush=True)
                missed |= not figure.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
