"""The window: Qt widgets that show a view and emit intents."""

import builtins

import PySide6.QtCore  # noqa: F401

# PySide wraps every later import to serve `from __feature__ import …`, which we never use. The
# wrapper reads and keeps each module's source, which slows the start and holds on to memory.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
