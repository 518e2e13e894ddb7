import pytest

from fogdeck.ui.kit import look


def pytest_itemcollected(item):
    """Qt's offscreen platform grumbles at every menu and drop-down that opens."""
    item.add_marker(pytest.mark.qt_log_ignore("This plugin does not support", extend=True))


@pytest.fixture
def visitor(qtbot, fogdeck_home):
    """A player who has yet to open the window."""
    from tests.ui.driving import Player

    player = Player(fogdeck_home)
    yield player
    player.close()
    look().apply(dark=False, zoom=100)


@pytest.fixture
def player(visitor):
    """A player at the table, before the first card of the demonstration."""
    from tests.ui.driving import save_game

    save_game(visitor.home)
    return visitor.open()
