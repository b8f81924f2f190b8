import pytest

from tests.room import Room


@pytest.fixture
def room(app):
    return Room(app)


@pytest.fixture
def guest(room):
    return room.join("Table 1")
