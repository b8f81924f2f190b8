import pytest
from hypothesis import settings

from horses.web import create_app
from tests.player import Player
from tests.rig import Rig

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path / "data")
    yield rig
    rig.close()


@pytest.fixture
def app(rig):
    return create_app(rig.course)


@pytest.fixture
def player(app):
    return Player(app)


@pytest.fixture
def outsider(app):
    return Player(app)
