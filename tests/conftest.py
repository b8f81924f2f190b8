import compileall
import gc
import shutil
from contextlib import ExitStack, closing
from functools import partial

import pytest
from flask import Flask
from hypothesis import settings
from jinja2 import BytecodeCache
from sqlalchemy import create_engine
from werkzeug.routing import Map

from horses.store import database
from horses.web import create_app
from horses.web.common import assets
from tests.support.player import Player
from tests.support.postgres import INITDB, Postgres
from tests.support.rig import Rig, require
from tools.live import CHECKOUT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a browser test spends a third of its time waiting."""
    return (yield) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """What needs a browser or PostgreSQL is slow, and need not say so itself."""
    for item in items:
        params = item.callspec.params if hasattr(item, "callspec") else {}
        if item.path.is_relative_to(CHECKOUT / "tests/browser"):
            item.add_marker("browser")
        if "postgres" in item.fixturenames or params.get("database_server") == "postgresql":
            item.add_marker("postgresql")
        if item.get_closest_marker("browser") or item.get_closest_marker("postgresql"):
            item.add_marker("slow")


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all the modules and tests again
    gc.set_threshold(20_000)


def pytest_generate_tests(metafunc):
    if (
        metafunc.definition.get_closest_marker("both_databases")
        and "database_server" in metafunc.fixturenames
    ):
        metafunc.parametrize("database_server", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture(scope="session")
def postgres():
    require(INITDB, "PostgreSQL is not installed")
    with closing(Postgres()) as server:
        yield server


@pytest.fixture(scope="session")
def database_server(request):
    """None for SQLite."""
    is_postgres = getattr(request, "param", "") == "postgresql"
    return request.getfixturevalue("postgres") if is_postgres else None


@pytest.fixture(scope="session")
def new_database(database_server):
    """Gives the URL of an empty database. An empty URL means SQLite, in the data folder."""
    return database_server.new_database if database_server else str


@pytest.fixture
def rig_with(tmp_path):
    """Makes a rig with settings of its own, which is closed after the test."""
    with ExitStack() as rigs:
        yield lambda **settings: rigs.enter_context(closing(Rig(tmp_path / "data", **settings)))


@pytest.fixture(scope="session")
def new_rig(database_server, tmp_path_factory):
    """Opens a rig on empty tables, one rig at a time. It runs no migrations, which are slow."""
    empty = tmp_path_factory.mktemp("empty")
    Rig(empty).close()

    def new_rig(folder):
        shutil.copytree(empty, folder / "data")
        url = database_server.migrated_database() if database_server else ""
        return closing(Rig(folder / "data", database_url=url))

    return new_rig


@pytest.fixture
def rig(new_rig, tmp_path):
    with new_rig(tmp_path) as rig:
        yield rig


@pytest.fixture(scope="session", autouse=True)
def compiled_modules():
    """For the Pythons that the tests start, which may have been told to save no bytecode."""
    compileall.compile_dir(CHECKOUT / "horses", quiet=1)


class TemplatesInMemory(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


@pytest.fixture(scope="session", autouse=True)
def compiled_templates():
    """Shared by every app, since compiling them takes longer than most tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": TemplatesInMemory()})
        yield


class SharedRoutes(Map):
    """Takes each route from the first app that has it."""

    def __init__(self):
        super().__init__()
        self._known = set()

    def add(self, rule):
        if (key := (rule.rule, rule.endpoint, *sorted(rule.methods))) not in self._known:
            self._known.add(key)
            super().add(rule)


@pytest.fixture(scope="session", autouse=True)
def compiled_routes():
    """Shared too, with the static files' digest. The two are nearly all of `create_app`."""
    routes, digest, version = SharedRoutes(), assets.version(), assets.version
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "url_map_class", staticmethod(lambda **_: routes))
        patch.setattr(assets, "version", lambda *folder: version(*folder) if folder else digest)
        yield


class StatementsByDialect(dict):
    """SQLAlchemy's keys start with the engine's own dialect object. These use its name."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


@pytest.fixture(scope="session", autouse=True)
def compiled_statements():
    """Shared by every database."""
    options = {"compiled_cache": StatementsByDialect()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "create_engine", partial(create_engine, execution_options=options))
        yield


@pytest.fixture
def app(rig):
    return create_app(rig.services)


@pytest.fixture
def player(app):
    return Player(app)


@pytest.fixture
def outsider(app):
    return Player(app)
