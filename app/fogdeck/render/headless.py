"""Drawing with no window, as the command line does."""

import sys

from PySide6.QtWidgets import QApplication


def start_qt() -> None:
    """Fonts need an application. The window's own serves, where there is one."""
    if QApplication.instance() is None:
        # Only Linux may lack a display, and on Windows the offscreen platform finds no fonts.
        QApplication(["fogdeck", *(["-platform", "offscreen"] if sys.platform == "linux" else [])])
