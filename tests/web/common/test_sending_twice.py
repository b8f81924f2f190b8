"""Forms that arrive twice, late, or at the same moment."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from horses.web import create_app
from tests.support.player import Player
from tests.support.rig import Rig

pytestmark = pytest.mark.both_databases

BETS = [
    ("/cut", "bet", {}),
    ("/lanes", "buy", {}),
    ("/lanes", "race", {}),
    ("/exotics", "line", {"command": "exacta 1 2"}),
    ("/exotics", "off", {}),
]


def test_a_form_sent_twice_acts_once_and_succeeds_twice(rig, player):
    form = player.get("/cut").form("bet")
    assert [player.send(form, follow=False).status for _ in range(2)] == [303, 303]
    rig.wait(60)
    assert player.send(form).status == 200
    assert len(rig.sql("SELECT * FROM bets")) == 1


def test_a_token_sent_with_other_fields_gets_a_fresh_form(player):
    action, fields = player.get("/exotics").form("line", command="exacta 1 2")
    player.send((action, fields))
    page = player.send((action, fields | {"command": "exacta 3 4"}))
    assert (page.status, page.balance) == (409, 18_500)
    assert player.send(page.form("line")).all(".tickets b") == ["Exacta 1-2", "Exacta 3-4"]


def test_a_refusal_does_not_spend_the_token(player):
    action, fields = player.get("/cut").form("bet")
    assert player.send((action, fields | {"stake": "500"})).status == 422
    assert player.send((action, fields)).balance == 9000


def test_a_form_without_a_token_is_refused(player):
    page = player.press("/cut", "bet", token="")
    assert ("token" in page.refusal, page.balance) == (True, 10_000)


@pytest.mark.parametrize(("path", "name", "typed"), BETS)
def test_a_page_from_the_race_before_cannot_touch_the_next(rig, player, path, name, typed):
    stale = player.get(path).form(name, **typed)
    player.start(path[1:])
    assert "running" in player.send(stale).refusal
    rig.wait(60)
    balance = player.get(path).balance
    page = player.send(stale)
    assert (page.status, page.balance) == (409, balance)
    assert "earlier race" in page.refusal


@pytest.mark.parametrize(
    ("path", "name", "typed"),
    [("/cut", "bet", {"stake": 100}), ("/exotics", "line", {"command": "exacta 1 2 $200"})],
)
def test_the_whole_purse_is_spent_once_across_tabs_and_processes(rig, player, path, name, typed):
    forms = [player.get(path).form(name, **typed) for _ in range(8)]
    other = Rig(rig.settings.data_dir, database_url=rig.settings.database_url)
    apps = [create_app(rig.services), create_app(other.services)] * 4
    with ThreadPoolExecutor(8) as pool:
        pages = list(pool.map(lambda a, form: Player(a, player.cookie).send(form), apps, forms))
    other.close()
    assert [page.status < 400 for page in pages].count(True) == 1
    assert max(page.status for page in pages) < 500
    assert (len(rig.sql("SELECT * FROM bets")), player.get(path).balance) == (1, 0)


def test_a_form_still_works_after_a_nights_sleep(rig, player, monkeypatch):
    form = player.get("/cut").form("bet")
    rig.wait(12 * 3600)
    later = time.time() + 12 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert player.send(form).balance == 9000
