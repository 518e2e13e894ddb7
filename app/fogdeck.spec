# PyInstaller's recipe for a Fogdeck that needs no Python. `python3 start.py build` runs it.
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

root = Path(SPECPATH).parent

# The package as it is once installed: PyInstaller cannot follow an editable install's three folders.
stage = Path(workpath) / "stage"
package = stage / "fogdeck"
shutil.rmtree(stage, ignore_errors=True)
for source, place in (("app/fogdeck", ""), ("resources", "resources"), ("migrations", "migrations")):
    shutil.copytree(root / source, package / place, ignore=shutil.ignore_patterns("__pycache__"))

# Commands, screens, steps and turn orders are found by name, so no import leads to them.
modules = [
    ".".join(path.relative_to(stage).with_suffix("").parts).removesuffix(".__init__")
    for path in package.rglob("*.py")
    if path.stem.isidentifier()
]

analysis = Analysis(
    [str(package / "__main__.py")],
    pathex=[str(stage)],
    hiddenimports=modules,
    datas=[
        (str(package / "resources"), "fogdeck/resources"),
        (str(package / "migrations"), "fogdeck/migrations"),  # Alembic reads them as files
        (str(root / "LICENSE"), "."),
        *copy_metadata("fogdeck"),
    ],
    # What our libraries would use if it were there, as it is beside the development tools.
    excludes=["hypothesis", "mypy", "pygments", "pytest", "rich", "setuptools", "tkinter"],
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    name="fogdeck",
    exclude_binaries=True,
    # One program is both window and command line. Started by a click, it shows no console.
    hide_console="hide-early" if sys.platform == "win32" else None,
)
COLLECT(program, analysis.binaries, analysis.datas, name="fogdeck")
