"""A 403 page tells each sort of person how to get back in."""

import pytest

from tests.support.desk import Helper
from tests.support.player import Player
from tests.support.room import Fundraiser


@pytest.fixture
def room(app):
    room = Fundraiser(app, races=2, horses=4)
    room.open()
    return room


def advice(browser, page):
    """Whom the page advises, and its buttons, each of which must lead somewhere."""
    assert page.status == 403
    for address in page.attributes("href", ".mishap a"):
        assert browser.get(address).status == 200
    whom = [name.removeprefix("for-") for name in page.attributes("id", ".mishap .panel")]
    return whom, page.all(".mishap .button")


def test_a_browser_with_no_cookie_may_be_the_hosts_or_a_guests(room, outsider):
    page = outsider.get(f"{room.path}/host")
    assert advice(outsider, page) == (["hosts", "guests"], ["Join, or get back in"])
    assert "horses nights" in page.text("#for-hosts")
    assert page.text("#for-hosts b") in room.host.get(f"{room.path}/host").all("summary")
    joining = outsider.get(page.attribute("href", "#for-guests a"))
    assert joining.form("join")[1]["code"] == room.code


def test_a_withdrawn_host_link_says_so(room, outsider):
    link = f"{room.path}/host/{'0' * 24}"
    page = outsider.get(link)
    assert "host link has been withdrawn" in page.text("h1 + p")
    assert "hosts" in advice(outsider, page)[0]
    assert advice(room.host, room.host.get(link)) == ([], ["Back to the host's page"])


def test_a_guest_is_led_back_to_their_bets(room):
    guest = room.join("Ann")
    assert advice(guest, guest.get(f"{room.path}/card")) == (["hosts"], ["Back to your bets"])


def test_a_helper_is_led_back_to_the_desk_or_told_to_ask_for_its_link(room):
    helper = Helper(room)
    assert advice(helper, helper.get(f"{room.path}/host")) == (["hosts"], ["Back to the desk"])
    room.post("desk/withdraw")
    assert advice(helper, helper.get(helper.desk))[0][0] == "helpers"


def test_a_phone_that_has_no_purse_here_is_told_how_to_get_one(room, outsider):
    page = room.post("cancel", outsider, ticket=1)
    assert advice(outsider, page) == (["guests"], ["Join, or get back in"])


def test_a_removed_guest_is_told_so_and_can_come_back_as_the_page_says(room):
    guest = room.join("Ann")
    old_tab = guest.get(room.path).form("bet", picks=1, stake=1)
    room.host.press(room.page_of("Ann"), "remove")
    for page in guest.get(room.path), guest.send(old_tab):
        assert page.text("h1 + p") == "The host has removed you from this night."
        assert advice(guest, page) == (["the-removed"], ["Watch the races"])
    room.post("guests", name="Ann")
    link = room.host.get(room.page_of("Ann")).text("#return-link")
    guest.press(link, "return")
    assert guest.get(room.path).status == 200


def test_somebody_elses_race_can_be_watched(app, player):
    race, onlooker = player.bet().race, Player(app)
    _, fields = onlooker.get("/cut").form("bet")
    page = onlooker.send((f"/races/{race}/skip", fields))
    assert advice(onlooker, page) == ([], ["Watch the race"])
