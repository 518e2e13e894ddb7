"""The screens of the window. To add one, subclass Screen in a module here and list it below.

Each of these modules is imported at start-up for its menu items, so import widgets in `build`.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from fogdeck.ui.menus import Section

if TYPE_CHECKING:
    from fogdeck.ui.window import Window

SCREENS = {
    "start": "fogdeck.ui.screens.start.Start",
    "setup": "fogdeck.ui.screens.setup.Setup",
    "play": "fogdeck.ui.screens.play.Play",
    "help": "fogdeck.ui.screens.help.Help",
}


class Screen(QObject):
    """Ties one page of widgets to the window. The page is built when it is first shown."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.window = window

    @cached_property
    def widget(self) -> QWidget:
        return self.build()

    @property
    def title(self) -> str:
        return ""

    def on_show(self) -> bool:
        return self.window.current is self

    def build(self) -> QWidget:
        raise NotImplementedError

    def sections(self) -> Sequence[Section]:
        """What it adds to the menus."""
        return ()

    def enter(self, subject: Any) -> None:
        """It is about to be shown, on the subject given to `Window.go`. None: as it was left."""

    def take_keys(self) -> None:
        """It has just been shown. Most pages see to the focus themselves."""

    def catch_up(self) -> None:
        """The player is back from another program, which may have changed the library."""
