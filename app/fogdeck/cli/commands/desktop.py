import click

from fogdeck.cli.console import say
from fogdeck.services import desktop


@click.group()
def command() -> None:
    """Put Fogdeck in a Linux desktop's menu, or take it out."""


@command.command()
def install() -> None:
    """Add a menu entry and an icon, for you alone."""
    say(*(f"Wrote {path}" for path in desktop.install()))


@command.command()
def remove() -> None:
    """Remove the entry and the icon. Your games stay."""
    say(*[f"Removed {path}" for path in desktop.remove()] or ["Fogdeck is not in the menu."])
