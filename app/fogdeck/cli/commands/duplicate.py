import click

from fogdeck.cli.console import say
from fogdeck.cli.games import find_game
from fogdeck.services.library import Library


@click.command()
@click.argument("game")
def command(game: str) -> None:
    """Copy a game and print the copy's id."""
    with Library() as library:
        say(str(library.duplicate(find_game(library, game).id)))
