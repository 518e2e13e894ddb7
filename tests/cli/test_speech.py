def test_a_unit_that_acts_is_told_what_is_in_force_and_what_to_type(spoken):
    spoken("dice own", "event 72 on T-26 Platoon", "2")
    said = spoken("activate T-26 Platoon")
    assert "Turret Gear Malfunction on T-26 No. 2." in said
    command = said[said.index("do rotate-turret") :].splitlines()[0]
    assert "Answer with your d20" in spoken(command)


def test_a_refusal_offers_the_override_only_where_there_is_one(spoken):
    spoken("event 15 on 1st Rifles")
    assert spoken("do rally 1st Rifles").endswith("Type override to do it anyway.\n")
    assert "override" not in spoken("do rally Nobody")


def test_the_roster_and_effects_are_read_as_sentences(spoken):
    spoken("eliminate Ivan's Scouts", "mark German Low fuel")
    said = spoken("units", "effects", "briefing")
    assert "Soviet, 2 units in play:\n" in said
    assert "  Ivan’s Scouts: eliminated.\n" in said
    assert "Low fuel on German." in said
    assert said.endswith("Hold the ford.\n")


def test_a_players_text_cannot_steer_the_terminal(spoken):
    assert spoken("note \x1b[2Jgone") == "Note:  [2Jgone\n"


def test_units_that_take_no_turns_are_not_said_to_be_yet_to_act(fogdeck):
    game = fogdeck("new", "asl-demo").out.strip()
    said = fogdeck("play", game, stdin=b"units\nshow Assault Squad").out
    assert said.count("Assault Squad: in play") == 2
    assert "yet to act" not in said
