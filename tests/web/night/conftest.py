import pytest

from tests.support.room import Room


@pytest.fixture
def room(app):
    return Room(app)


@pytest.fixture
def guest(room):
    return room.join("Table 1")
