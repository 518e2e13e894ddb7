import pytest


def unit(reply, name):
    return next(each for each in reply["units"] if each["name"] == name)


def members(reply, name):
    return [each["name"] for each in unit(reply, name)["members"] if each["status"] == "active"]


@pytest.mark.parametrize("name", ["KV Platoon,", '"KV Platoon"'])
def test_a_reinforcement_is_written_as_at_set_up(play, name):
    added = unit(play(f"add soviet {name} vehicle, 3, arrives 2"), "KV Platoon")
    assert (added["side"], added["kind"], added["status"]) == ("Soviet", "vehicle", "waiting")
    assert len(added["members"]) == 3
    assert unit(play("restore kv platoon"), "KV Platoon")["status"] == "active"


def test_members_are_added_by_name_or_by_count(play):
    reply = play('add-members Zugführer Keller "Max Roth"', "add-members Ivan's Scouts 4")
    assert members(reply, "Zugführer") == ["Brandt", "Gunner", "Keller", "Max Roth"]
    assert len(members(reply, "Ivan’s Scouts")) == 4


def test_a_renamed_unit_answers_to_its_new_name(play):
    reply = play("rename 1st Rifles to Orlov's Men", "eliminate orlov's men as surrendered")
    assert unit(reply, "Orlov's Men")["status"] == "surrendered"


def test_a_unit_splits_and_merges_again(play):
    apart = play("split 1st Rifles Popov Gunner as Gun Team")
    assert members(apart, "Gun Team") == ["Popov", "Gunner"]
    together = play("merge Gun Team into 1st Rifles")
    assert members(together, "1st Rifles") == ["Orlov", "Popov", "Gunner"]
    assert members(play("split T-26 Platoon 1 as Stray"), "Stray") == ["T-26 No. 2"]


def test_members_transfer_and_take_command(play):
    play("transfer Popov 1st Rifles/Gunner to T-26 Platoon", "promote Popov")
    reply = play("eliminate T-26 Platoon leader")
    assert members(reply, "T-26 Platoon") == ["T-26 No. 1", "T-26 No. 2", "Gunner"]


def test_numbers_are_set_by_name(play):
    shown = play("set Ivan's Scouts morale=15 Skill = 7", "show Ivan's Scouts")["message"]
    assert "Morale 15." in shown
    assert "Skill 7." in shown
