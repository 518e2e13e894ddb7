"""Keeps a user's text plain where Qt would read it as HTML or as a mnemonic."""

import sys
from html import escape

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget


def literal(text: str) -> str:
    """Text for a button, check box, tab or menu, where `&` marks a key and a tab a shortcut."""
    return text.replace("&", "&&").replace("\t", " ").replace("\n", " ")


def tip(text: str) -> str:
    """Text for a tooltip. Without the `<qt>`, Qt guesses whether to show the escapes."""
    return "<qt>{}</qt>".format(escape(text).replace("\n", "<br>")) if text else ""


def set_tip(target: QWidget | QAction, text: str) -> None:
    target.setToolTip(tip(text))


def key_name(keys: str) -> str:
    """Keys as this keyboard has them: on a Mac, Qt's Ctrl is Command and its Meta is Control."""
    if sys.platform == "darwin":
        for name, symbol in (("Ctrl+", "⌘"), ("Meta+", "⌃"), ("Alt+", "⌥"), ("Shift+", "⇧")):
            keys = keys.replace(name, symbol)
    return keys
