import random

import pytest

from fogdeck.engine.intents import Next
from fogdeck.services.library import Library
from tests.services.saved_play import SCENARIO, attempt, random_intent


@pytest.fixture
def library(fogdeck_home):
    with Library(fogdeck_home) as library:
        yield library


@pytest.fixture
def game(library):
    return library.new_game(SCENARIO, seed=1)


def test_each_step_is_shown_as_the_player_saw_it(library, game):
    chance, seen = random.Random(3), [game.view()]
    for _ in range(60):
        if not isinstance(attempt(game.submit, random_intent(game.view(), chance)), str):
            seen.append(game.view())

    review = library.review(game.id)

    assert [review.view_at(step) for step in range(1, len(seen) + 1)] == seen
    assert review.view_at() == seen[-1]


def test_the_entries_are_the_log_with_its_notes_and_without_what_was_undone(library, game):
    game.submit(Next())
    game.note("Caught crossing the road.")
    game.submit(Next())
    game.undo()

    assert list(library.review(game.id).entries()) == list(game.log())
