"""A form acts once, however late it is sent again and whatever became of its reply."""

import pytest

from tests.support.player import Player
from tests.support.room import Room, Sale, every_route


@pytest.mark.both_databases
@pytest.mark.parametrize("own", [{}, {"token": "a-scripts-own"}], ids=["page", "script"])
def test_a_form_is_never_old_enough_to_act_again(rig, app, own):
    room = Room(app)
    guest = room.join("Ann")
    gift = room.host.get(room.page_of("Ann")).form("chips", amount=5, **own)
    bet = guest.get(room.path).form("bet", pool="win", picks=[1], stake=1)
    for days in 31, 400, 0:
        assert (room.host.send(gift).status, guest.send(bet).balance) == (200, 10_400)
        rig.wait(days * 86_400)
        Player(app).bet()  # a new player and a new race, at which old things are cleared away


def test_a_purse_is_moved_though_the_reply_and_its_cookie_are_lost(app):
    room = Room(app)
    room.bet(room.join("Ann"))
    phone, link = Player(app), room.host.get(room.page_of("Ann")).text("#return-link")
    form, other_tab = (phone.get(link).form("return") for _ in range(2))
    Player(app, phone.cookie).send(form)
    assert phone.get(room.path).balance == phone.send(form).balance == 9000
    for page in phone.get(link), phone.send(other_tab):
        assert (page.status, page.attribute("href", "#already a")) == (410, room.path)
        assert "Ann’s purse of $90 is on this phone" in page.text()
    assert "Ann" not in Player(app).get(link).text()


def test_no_page_has_a_form_before_its_browser_has_an_identity(app):
    """Or the reply to that form would carry the identity, and losing one would lose both."""
    room = Sale(app)
    room.join("Ann")
    room.open()
    paths = [
        *(rule.rule for rule in app.url_map.iter_rules() if not rule.arguments),
        *(path for _, method, path in every_route(app, room.code) if method == "GET"),
        *("/cut", "/lanes", "/exotics", "/handicap", f"/races/{Player(app).bet().race}"),
        room.host.get(room.page_of("Ann")).text("#return-link"),
    ]
    has_identity = {}
    for path in paths:
        browser = Player(app)
        if 'name="csrf_token"' in browser.get(path).html:
            with browser.client.session_transaction() as session:
                has_identity[path] = "player" in session
    assert {"/join", "/nights", room.stable, paths[-1]} <= has_identity.keys()
    assert [path for path, has in has_identity.items() if not has] == []
