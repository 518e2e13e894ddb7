"""An action reported for a whole unit, a side or the table still finds what bears on it."""

import pytest

from tests.games.skirmish.table import Skirmish


def test_sk28_a_unit_whose_every_vehicle_has_bad_fuel_moves_at_half_speed():
    table = Skirmish().event(83, "Panzers").event(2, "Panzers").do("move", "Panzers")
    assert table.said.startswith("A move by Panzers. Movement 50%:")
    assert table.said.count("Movement 50%") == 1
    assert "150%" not in table.said


def test_members_whose_number_differs_from_their_units_are_named():
    table = Skirmish().event(71, "Panzers", 1, 2).do("fired-on", "Panzers")
    assert "Panzer #1 and Panzer #3: Armour +2" in table.said


def test_the_units_number_comes_first_where_it_holds_for_the_rest():
    table = Skirmish().event(83, "Panzers").event(56, "Panzers").event(2, "Panzers")
    said = table.do("move", "Panzers").said
    assert said.startswith("A move by Panzers. Movement 150%:")
    assert "Panzer #1, Panzer #2 and Panzer #3: Movement 50%" in said


@pytest.mark.parametrize(
    ("who", "answers", "vehicle"),
    [("table", (None, None), "T-26 #1"), ("German", (None,), "Panzer #1")],
)
def test_68_a_crossing_by_nobody_in_particular_is_a_vehicles(who, answers, vehicle):
    table = Skirmish().event(68, "Panzers").do("cross-bridge", who, *answers, 15)
    assert "immobilised" in table.effects(vehicle)


@pytest.mark.parametrize("who", ["table", "Soviet"])
def test_a_check_for_a_side_asks_for_the_unit_and_honours_its_effects(who):
    table = Skirmish().event(64, "T-26s").do("morale-check", who, "T-26s")
    assert "passed with no roll" in table.said
    assert "for Rifles: failed" in table.do("skill-check", who, "Rifles", 11).said


def test_14_civilians_can_be_reported_gone_for_the_table():
    table = Skirmish().event(14, "Rifles", 1).do("resolve", "table")
    assert table.unit("Civilians").status == "left"


def test_the_table_is_not_said_to_do_anything():
    assert Skirmish().event(41, "Rifles").do("bog-check", "table").said.startswith("Bog check. ")


def test_81_a_scrounged_machine_gun_is_ruined_like_any_other():
    table = Skirmish().event(50, "Rifles").do("spend", "Rifles").event(81, "Rifles", "yes", 1, 1)
    for _ in range(5):
        table.do("fire", "Rifles")
    assert table.event(36, "Rifles", "yes").logged("ignored")


def test_29_counts_actions_from_the_event_and_not_from_an_earlier_activation():
    table = Skirmish().do("move", "Rifles").event(29, "Rifles").event(16, "Rifles", 20)
    assert "no ammunition" in table.do("fire", "Rifles", "no").said
    table.do("move", "Rifles").do("fire", "Rifles")  # the second action, so nothing is asked


def test_sk28_the_card_shows_no_number_that_holds_for_none_of_the_unit():
    table = Skirmish().event(83, "Panzers").event(2, "Panzers")
    readings = table.view("Panzers").focus.readings
    assert [each.value for each in readings if each.label.startswith("Movement")] == ["50%"]
