import click

from fogdeck.cli.console import say
from fogdeck.cli.games import matching
from fogdeck.engine.errors import FogdeckError
from fogdeck.services.library import Library


@click.command()
@click.argument("game")
def command(game: str) -> None:
    """Bring back a deleted game."""
    with Library() as library:
        found = matching(library.deleted_games(), game)
        if not found:
            raise FogdeckError(
                f"There is no deleted game “{game}”. List them with: fogdeck games --deleted"
            )
        library.undelete(found.id)
    say(f"{found.name} is back.")
