import click

from fogdeck.cli.console import say
from fogdeck.packs.scenarios import read_scenario
from fogdeck.services.home import data_home
from fogdeck.services.library import Library


@click.command()
@click.argument("scenario")
@click.option("--seed", type=int, help="The same seed gives the same cards and dice.")
@click.option("--own-dice", is_flag=True, help="Ask for every roll.")
def command(scenario: str, seed: int | None, own_dice: bool) -> None:
    """Start a game and print its id.

    SCENARIO is a scenario file, or a name from `fogdeck scenarios`.
    """
    set_up = read_scenario(scenario, data_home())
    with Library() as library:
        say(str(library.new_game(set_up, seed=seed, own_dice=own_dice).id))
