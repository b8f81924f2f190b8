import pytest
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache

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


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def app(rig, compiled_templates):
    app = create_app(rig.course)
    app.jinja_env.bytecode_cache = compiled_templates
    return app


@pytest.fixture
def player(app):
    return Player(app)


@pytest.fixture
def outsider(app):
    return Player(app)
