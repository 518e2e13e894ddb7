"""What every test shares: no screen, no real data folder, and repeatable property tests."""

import os

import pytest
from hypothesis import HealthCheck, settings

# Set before anything imports Qt. Set it yourself (to xcb, say) to watch the tests in a window.
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

# "repeatable" tries the same examples on every run and keeps no database of them.
# `--hypothesis-profile=explore` hunts for new failures with fresh ones.
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "explore", parent=settings.get_profile("repeatable"), derandomize=False, max_examples=1000
)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def fogdeck_home(tmp_path_factory, monkeypatch):
    """An empty data folder and config folder, so that no test touches the player's own."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FOGDECK_HOME", str(home))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
    return home
