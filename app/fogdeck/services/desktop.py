"""Fogdeck's entry and icon in a Linux desktop's menu, by the freedesktop.org rules."""

import os
import re
import sys
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from fogdeck.engine.errors import FogdeckError

_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Fogdeck
GenericName=Solitaire wargame aid
Comment=Runs the cards, dice, random events and lasting effects of a solitaire wargame
Exec={command} %f
Icon=fogdeck
Terminal=false
Categories=Game;BoardGame;
Keywords=wargame;solo;dice;cards;miniatures;
StartupWMClass=Fogdeck
"""


def install() -> list[Path]:
    """Returns the files written. The entry starts this very copy of Fogdeck."""
    entry, icon = _places()
    contents = {
        icon: (files("fogdeck.resources") / "icons" / "fogdeck.svg").read_bytes(),
        entry: os.fsencode(_ENTRY.format(command=_exec_line(_own_command()))),
    }
    for path, content in contents.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        except OSError as error:
            raise _out_of_reach(path, error) from error
    return [entry, icon]


def remove() -> list[Path]:
    """Returns the files that there were to remove."""
    present = [path for path in _places() if os.path.lexists(path)]
    for path in present:
        try:
            path.unlink()
        except OSError as error:
            raise _out_of_reach(path, error) from error
    return present


def _places() -> tuple[Path, Path]:
    if sys.platform in ("win32", "darwin"):
        raise FogdeckError("A desktop entry is for Linux. Here, make a shortcut to the program.")
    data = Path(os.environ.get("XDG_DATA_HOME", ""))
    if not data.is_absolute():
        data = Path.home() / ".local" / "share"
    return data / "applications/fogdeck.desktop", data / "icons/hicolor/scalable/apps/fogdeck.svg"


def _own_command() -> list[str]:
    is_built = getattr(sys, "frozen", False)
    return [sys.executable] if is_built else [sys.executable, "-P", "-m", "fogdeck"]


def _exec_line(words: Sequence[str]) -> str:
    """Quoted as for a shell, and then escaped again as every value of the file is."""
    quoted = (
        word if re.fullmatch(r"[\w./-]+", word) else '"' + re.sub(r'(["`$\\])', r"\\\1", word) + '"'
        for word in words
    )
    return " ".join(quoted).replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")


def _out_of_reach(path: Path, error: OSError) -> FogdeckError:
    return FogdeckError(
        f"Cannot change {path}: {error.strerror}. Check that you can write to its folder."
    )
