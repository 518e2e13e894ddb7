import pytest

from fogdeck.engine import intents as do
from fogdeck.engine.words import punctuated
from tests.games.skirmish.table import Skirmish


@pytest.mark.parametrize(
    ("glued", "written"),
    [
        ("12 Air Attack!.", "12 Air Attack!"),
        ("Who Goes There?, for Rifles.", "Who Goes There? for Rifles."),
        ("Rifles gains Smith Jr.. He leads.", "Rifles gains Smith Jr. He leads."),
        ("The game is over: Night falls....", "The game is over: Night falls..."),
        ("Wait... what?... Smith Jr., 2.5 km.", "Wait... what?... Smith Jr., 2.5 km."),
    ],
)
def test_a_name_with_its_own_mark_takes_no_second_one(glued, written):
    assert punctuated(glued) == written


def test_an_event_named_with_an_exclamation_reads_well_in_the_log():
    table = Skirmish().event(64, "Rifles")
    assert [entry.text for entry in table.entries] == [
        "64 Never Say Die! for Rifles (fired by hand).",
        "Rifles: Never Say Die! for the rest of the game.",
    ]
    assert table.send(do.EndGame("Victory!")).entries[0].text == "The game is over: Victory!"


def test_a_count_given_to_an_effect_that_counts_nothing_is_called_a_count():
    table = Skirmish().event(64, "Rifles")
    table.send(do.EditEffect(table.effect("never-say-die").id, count=2))
    assert table.entries[-1].text == "Rifles: Never Say Die! count left: 2."
