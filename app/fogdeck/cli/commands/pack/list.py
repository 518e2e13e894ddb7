import click

from fogdeck.cli.console import say, say_json
from fogdeck.cli.root import json_option
from fogdeck.packs.catalogue import list_packs
from fogdeck.services.home import data_home


@click.command()
@json_option
def command(as_json: bool) -> None:
    """List the rule packs."""
    packs = list_packs(data_home())
    if as_json:
        say_json([{"id": pack.id, "name": pack.name} for pack in packs])
    else:
        say(*(f"{pack.id}  {pack.name}" for pack in packs))
