import pytest

from fogdeck.engine import intents as do
from tests.games.v_for_victory.table import (
    FULL_HAND,
    ONE_SUCCESS,
    TWO_SUCCESSES,
    Victory,
    tank,
    team,
)

AMERICAN_FIRST, GERMAN_FIRST = 1, 2


def test_tight_corner_takes_one_card_from_each_hand_without_a_roll():
    table = Victory().event(1)
    for side in ("American", "German"):
        hand = table.hand(side)
        assert len(hand.discards) == 1
        assert tuple(sorted(hand.held + hand.discards)) == FULL_HAND


def test_tight_corner_passes_over_an_empty_hand():
    table = Victory()
    for _ in FULL_HAND:
        table.event(1)
    assert "No card is in the hand of American" in table.event(1).said


def test_push_forwards_advances_a_deactivated_unit_of_the_side_that_succeeds():
    table = Victory().mark("Pioneers", "deactivated").event(2, None, GERMAN_FIRST, 5, "yes", 4)
    assert table.dice == ["d2", "d8", "d8"]
    assert [entry.unit for entry in table.logged("action")] == ["Pioneers"]


def test_an_advance_from_push_forwards_is_a_move_for_a_mine():
    table = Victory().event(7).mark("Rifles", "deactivated")
    table.event(2, None, AMERICAN_FIRST, 8, "yes", 2, 1)
    assert table.dice == ["d2", "d8", "d6", "d8"]
    assert (table.effects("American"), table.effects("German")) == ([], ["mine"])


def test_low_on_ammunition_burns_the_fire_of_an_enemy_team_until_the_turn_ends():
    table = Victory().event(3, None, GERMAN_FIRST, 5, ...)
    assert table.prompt.choices == ("Rifles", "Gunners")

    table.answer("Gunners", 8, "Pioneers")

    assert [table.value(unit, "shooting") for unit in ("Rifles", "Gunners", "Pioneers")] == [
        0,
        -2,
        -2,
    ]
    assert table.next_turn().value("Gunners", "shooting") == 0


@pytest.mark.parametrize(
    ("dice", "figures", "stress"), [((4,), 4, 0), ((5, 5), 4, 1), ((12, 4), 3, 2)]
)
def test_a_sniper_misses_or_stresses_or_kills(dice, figures, stress):
    table = Victory().event(4, None, 2, *dice, 1, 1)
    assert table.dice == ["d2", *["d12", "d6"][: len(dice)], "d2", "d12"]
    assert (table.figures("Gunners"), table.stress("Gunners")) == (figures, stress)


def test_a_sniper_passes_over_a_side_with_no_infantry_and_can_finish_a_team():
    table = Victory([tank("Sherman")], [team("Sentry", 1)]).event(4, None, 9, 1)
    assert table.unit("Sentry").status == "eliminated"
    assert table.effects() == []


def test_spotted_leaves_a_fire_marker_on_the_loser_s_unit_until_it_has_moved_far_enough():
    table = Victory().event(5, None, ONE_SUCCESS, TWO_SUCCESSES, "Sherman").next_turn()
    assert table.effects("Sherman") == ["spotted"]
    assert "spotted" in table.do("move", "Sherman", "no").effects("Sherman")
    assert "spotted" not in table.do("move", "Sherman", "yes").effects("Sherman")


@pytest.mark.parametrize("key", [5, 11, 12])
def test_equal_successes_bring_nothing(key):
    table = Victory().event(key, None, ONE_SUCCESS, (5, 4, 4, 4, 4))
    assert table.dice == ["5d6", "5d6"]
    assert "nothing happens" in table.said


def test_drizzle_burns_all_shooting_once_however_often_it_falls_and_lasts_the_turn():
    table = Victory().event(6).event(6)
    assert (table.value("Rifles", "shooting"), table.value("Panzer", "shooting")) == (-1, -1)
    assert table.next_turn().effects() == []


def test_vv3_a_mine_waits_for_the_next_move_of_each_side_however_late():
    table = Victory().next_turn().event(7).do("move", "Rifles", 2).do("move", "Gunners")
    assert (table.figures("Rifles"), table.effects("American")) == (4, [])

    table.next_turn().restart().do("move", "Grenadiers", 6, 7)

    assert table.dice == ["d6", "d8"]
    assert (table.figures("Grenadiers"), table.stress("Grenadiers")) == (3, 1)
    assert "mine" not in table.effects()


def test_vv4_a_mine_under_a_vehicle_goes_straight_to_at_d():
    table = Victory([tank("Sherman", armour=4)]).event(7).do("move", "Panzer", 6, 6)
    assert table.dice == ["d6", "d6"]
    assert table.unit("Panzer").status == "eliminated"

    table.do("move", "Sherman", 6)

    assert "no effect on armour 4" in table.said
    assert table.effects() == ["green-token"]


def test_by_a_house_rule_a_vehicle_is_spared_without_a_success_on_the_d8():
    table = Victory(mine_vehicle_d8="yes").event(7).do("move", "Panzer", 6, 4)
    assert table.unit("Panzer").status == "active"
    assert table.do("move", "Sherman", 6, 5, 6).dice == ["d6", "d8", "d6"]


def test_a_mine_that_goes_off_spares_infantry_without_a_success_on_the_d8():
    table = Victory().event(7).do("move", "Rifles", 5, 4)
    assert (table.figures("Rifles"), table.stress("Rifles")) == (4, 0)


def test_a_second_mine_arms_a_cleared_side_again_and_doubles_nothing():
    table = Victory().event(7).do("move", "Rifles", 1).event(7)
    assert (table.effects("American"), table.effects("German")) == (["mine"], ["mine"])


def test_a_move_reported_for_a_side_asks_which_unit_only_if_the_mine_goes_off():
    table = Victory().event(7).do("move", "American", 1).do("move", "German", 6, "Pioneers", 8)
    assert table.figures("Pioneers") == 3


def test_one_more_push_lifts_a_green_token_and_turns_a_red_one_green():
    table = Victory().mark("Gunners", "green-token").mark("Panzer", "deactivated")
    table.event(8, None, 5, 8)
    assert table.effects("Gunners") == ["one-more-push"]
    assert table.effects("Panzer") == ["one-more-push", "green-token"]
    assert table.unit("Panzer").progress == "to-act"


def test_one_more_push_asks_about_the_table_where_no_token_was_noted():
    table = Victory().event(8, None, 5, "no", 5, "yes", "Panzer")
    assert table.effects() == table.effects("Panzer") == ["one-more-push"]


def test_message_received_returns_a_discard_and_then_takes_a_card_of_the_side_s_choice():
    table = Victory().phase(7, 6).event(9, None, 5, 1, 4)
    assert table.hand("American").held == (2, 3, 4, 5, 6, 7)
    assert (table.hand("American").discards, table.hand("German").discards) == ((1,), (6,))


def test_message_received_costs_no_card_where_none_came_back():
    assert Victory().event(9, None, 6, 6).hand("American").held == FULL_HAND


def test_stroke_of_luck_reminds_each_side_of_its_bonus_card():
    assert [entry.side for entry in Victory().event(10).logged("tell")] == ["American", "German"]


def test_a_stray_soldier_joins_a_team_of_the_side_with_more_successes():
    table = Victory().event(11, None, TWO_SUCCESSES, ONE_SUCCESS, "Gunners")
    assert table.figures("Gunners") == 5


def test_vv5_aircraft_attack_a_random_unit_of_the_side_with_fewer_successes():
    table = Victory().event(12, None, TWO_SUCCESSES, ONE_SUCCESS, 2, None, ...)
    assert table.prompt.dice == "3d12"

    table.answer((12, 5, 4), (5, 4))

    assert table.dice == ["3d12", "2d8"]
    assert (table.figures("Pioneers"), table.stress("Pioneers")) == (3, 2)
    assert table.effects("Rifles") == table.effects("American") == []


def test_aircraft_fire_at_a_light_vehicle_with_at_f_and_drizzle_burns_their_dice():
    table = Victory(None, [tank("Half-track", armour=1)]).event(6)
    table.event(12, None, TWO_SUCCESSES, ONE_SUCCESS, None, (5, 5, 5), 6)
    assert table.dice == ["5d6", "5d6", "2d12+d8", "d6"]
    assert table.unit("Half-track").status == "eliminated"


def test_the_number_for_a_success_is_a_house_rule():
    table = Victory(success_on=4).event(7).do("move", "Rifles", 4, 4)
    assert table.figures("Rifles") == 3


def test_ignoring_tight_corner_gives_the_cards_back():
    assert Victory().event(1).send(do.Ignore()).hand("German").held == FULL_HAND
