"""A large game to measure on."""

from contextlib import closing
from itertools import cycle, islice

from fogdeck.engine.game import apply
from fogdeck.engine.intents import Bonus, Mark, Next
from fogdeck.engine.scenario import MemberSetup, Scenario, SideSetup, UnitSetup
from fogdeck.services.library import Library
from fogdeck.services.saved_game import SavedGame
from fogdeck.store import games
from fogdeck.store.database import Database


def save_battle(home, *, units=40, effects=40, inputs=0):
    """Two sides of eight-man squads, with a modifier on each of `effects` of them."""
    sides = tuple(
        SideSetup(
            name=side,
            units=tuple(
                UnitSetup(
                    name=f"{side} Squad {number + 1}",
                    members=(MemberSetup(),) * 8,
                    traits={"morale": 12, "skill": 11},
                )
                for number in range(units // 2)
            ),
        )
        for side in ("Soviet", "German")
    )
    with Library(home) as library:
        game = library.new_game(Scenario(pack="skirmish-russia41", sides=sides), seed=1)
        for number, unit in enumerate(islice(cycle(game.view().units), effects)):
            game.submit(Mark(unit.id, f"Marker {number + 1}", bonus=Bonus("morale", 1)))
    _play_on(home, game.id, inputs)
    return game.id


def _play_on(home, game_id, inputs):
    """In one transaction, since 10,000 commits would take minutes."""
    with Library(home) as library, closing(Database(library.path)) as database:  # noqa: SIM117
        with database.writing() as connection:
            game = SavedGame.read(connection, games.read(connection, game_id))
            for _ in range(inputs):
                outcome = apply(game.pack, game.position, Next())
                game, _ = game.played(connection, Next(), outcome)
