"""Finds commands by the names of their modules, without importing them."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

COMMANDS = "fogdeck.cli.commands"


def names_in(package: str) -> dict[str, str]:
    """Each name as it is typed, with its module. The command `import` would be `import_.py`."""
    modules = (found.name for found in iter_modules(import_module(package).__path__))
    return {module.rstrip("_").replace("_", "-"): module for module in modules}


def load(package: str, name: str) -> ModuleType:
    return import_module(f"{package}.{names_in(package)[name]}")
