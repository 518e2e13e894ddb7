import pytest

from fogdeck.ui.kit import look


@pytest.fixture(autouse=True)
def plain_look(qapp):
    look().apply(dark=False, zoom=100)
    yield
    look().apply(dark=False, zoom=100)
