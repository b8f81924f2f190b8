"""Whatever else is on this host name, a purse stays with its browser."""

from contextlib import closing
from dataclasses import replace

import pytest

from horses.web import create_app
from tests.support.player import Page, Player
from tests.support.rig import Rig


@pytest.mark.parametrize(
    "header",
    ['a="x; {}; b=y"', "horses=mine; {}", "horses=a.b.c; {}", "{}; horses=a.b.c", "Zoë; {}"],
)
def test_another_programs_cookies_hide_nothing(app, player, header):
    player.bet()
    cookies = {"Cookie": header.format(f"horses={player.cookie}")}
    page = Page(app.test_client(use_cookies=False).get("/cut", headers=cookies))
    assert (page.balance, page.response.headers.get("Set-Cookie")) == (9000, None)


def test_three_installations_on_one_host_name_each_keep_their_purse(rig, tmp_path):
    with closing(Rig(tmp_path / "b")) as second, closing(Rig(tmp_path / "c")) as third:
        rigs = rig, second, third
        browsers = [Player(create_app(each.services)) for each in rigs]
        for stake, browser in enumerate(browsers, 1):
            browser.client._cookies = browsers[0].client._cookies
            browser.buy_lines(stake)
        for _ in range(3):
            for each in rigs:
                each.wait(86_400)  # so that each signs its cookie again
            assert [browser.get("/lanes").balance for browser in browsers] == [975, 950, 925]


def test_a_visit_under_the_wrong_key_loses_nothing_once_the_right_one_is_back(rig, app, player):
    player.bet()
    settings = replace(rig.settings, secret_key="k" * 32)
    player.client.application = create_app(replace(rig.services, settings=settings))
    assert player.get("/cut").balance == 10_000
    player.client.application = app
    assert player.get("/cut").balance == 9000
