import pytest

from fogdeck.store.database import Database


@pytest.fixture
def path(fogdeck_home):
    return fogdeck_home / "library.sqlite"


@pytest.fixture
def database(path):
    database = Database(path)
    yield database
    database.close()
