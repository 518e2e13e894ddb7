import os
from pathlib import Path

import click

from fogdeck.cli.console import say
from fogdeck.cli.discovery import FORMATS, load, names_in
from fogdeck.cli.games import opened
from fogdeck.engine.errors import FogdeckError
from fogdeck.packs.text import write_text


@click.command()
@click.argument("game")
@click.option(
    "--format",
    "form",
    type=click.Choice(list(names_in(FORMATS)), case_sensitive=False),
    default="text",
    show_default=True,
)
@click.option("--output", metavar="FILE", type=Path, help="Write to this file, in UTF-8.")
def command(game: str, form: str, output: Path | None) -> None:
    """Print a game's log."""
    # Writing replaces the file, which must not befall a device such as /dev/null.
    if output and os.path.exists(output) and not output.is_file():  # noqa: PTH110
        raise FogdeckError(f"{output} is not an ordinary file. Name one, or leave out --output.")
    with opened(game) as session:
        text = load(FORMATS, form).render(session)
    if output and output != Path("-"):
        write_text(output, text + "\n")
    else:
        say(text)
