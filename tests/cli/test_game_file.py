"""Looking back at a game, and sending it to someone."""

import pytest


@pytest.fixture
def played(fogdeck, scenario):
    game = fogdeck("new", scenario, "--seed", 1).out.strip()
    moves = 'mark Zugführer Pinned\nmark "1st Rifles" Hidden\nundo\nnote Дым over the ford\nnext\n'
    fogdeck("play", game, stdin=moves.encode())
    return game


def test_an_exported_game_is_imported_under_a_new_id_with_the_same_log(fogdeck, played, tmp_path):
    exported = fogdeck("export", played, tmp_path / "ford.fogdeck")
    imported = fogdeck("import", tmp_path / "ford.fogdeck")

    assert (exported.status, exported.out, imported.out, imported.err) == (0, "", "2\n", "")
    assert fogdeck("log", 2).out == fogdeck("log", played).out


def test_a_file_that_is_no_game_is_refused_in_one_line(fogdeck, played, scenario):
    assert fogdeck("import", scenario).refused("is not a Fogdeck game")
    assert fogdeck("export", played, scenario).refused("is there already")
    assert fogdeck("export", played, scenario, "--force").status == 0


def test_review_finds_entries_and_names_their_steps(fogdeck, played):
    assert fogdeck("review", played, "--search", "ДЫМ").out.startswith("Step 2, turn 1: ")
    assert "Pinned" in fogdeck("review", played, "--unit", "ZUGFÜHRER").out
    assert "Nothing" in fogdeck("review", played, "--search", "hidden").out
    assert "Step 3, turn 1, undone" in fogdeck("review", played, "--undone").out
    assert fogdeck("review", played, "--side", "Finns").refused("Name Soviet or German")


def test_review_tells_how_things_stood_and_a_copy_plays_on_from_there(fogdeck, played):
    assert "Pinned" not in fogdeck("review", played, "--step", 1).out
    assert "Pinned" in fogdeck("review", played, "--step", 2).out
    assert fogdeck("review", played, "--step", 99).refused("has no step 99")

    copy = fogdeck("duplicate", played, "--step", 1).out.strip()

    assert "Pinned" not in fogdeck("log", copy).out
