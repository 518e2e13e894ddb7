import pytest


@pytest.fixture
def game(fogdeck):
    """The Americans start with the Initiative card, and the German cards are asked for."""
    return fogdeck("new", "v-for-victory-demo", "--seed", 1).out.strip()


@pytest.fixture(autouse=True)
def both_hands_open(play):
    play("set german unseen=no")


def said(reply):
    return [entry["text"] for entry in reply["entries"]]


def test_a_card_is_played_by_its_side_and_number(play):
    assert "Cards: American 6, German 2." in said(play("card american 6", "answer 2"))


def test_a_discard_is_retrieved_for_a_card_from_the_hand(play):
    play("card american 7", "answer 1", "pass", "pass", "card american 3", "answer 2")
    assert "American took the 7 back into hand." in said(play("retrieve 7 1"))


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("card american 8", "Choose 1, 2, 3, 4, 5, 6 or 7"),
        ("card american 1 2", "one card"),
        ("retrieve", "Play a card each first"),
        ("order shuffle", "play, pass, retrieve, initiative or end-turn"),
    ],
)
def test_a_move_that_cannot_be_made_says_what_can(replies, line, remedy):
    assert remedy in replies(line)[0]["error"]
