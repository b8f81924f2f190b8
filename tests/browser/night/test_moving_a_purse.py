"""A purse is moved to another phone, and the reply is lost with any cookie that it had."""

import pytest
from playwright.sync_api import expect
from werkzeug import Response

from tests.browser.support.steps import expect_balance
from tests.support.room import Room

pytestmark = pytest.mark.reduced_motion


@pytest.mark.parametrize("way", ["by itself", "reload", "the link again"])
def test_the_new_phone_gets_the_purse(app, site, new_page, complaints, way):
    room, served, lost = Room(app), site.app, []
    room.bet(room.join("Ann"))
    link = room.host.get(room.page_of("Ann")).text("#return-link").removeprefix("http://localhost")

    # Not by routing in the browser, whose own fetch would keep the reply's cookie.
    def lose_one_reply(environ, start_response):
        if environ["REQUEST_METHOD"] != "POST" or lost:
            return served(environ, start_response)
        lost.append(Response.from_app(served, environ, buffered=True))
        return Response("Bad gateway", 502)(environ, start_response)

    site.app = lose_one_reply
    phone = new_page(java_script_enabled=way == "by itself")
    phone.goto(link)
    phone.get_by_role("button", name="Yes, carry on here").click()
    if way != "by itself":
        expect(phone.get_by_text("Bad gateway")).to_be_visible()
    if way == "reload":
        phone.reload()
    if way == "the link again":
        phone.goto(link)
        phone.get_by_role("link", name="Yes, carry on").click()
    expect_balance(phone, 9000)
    expect(phone.get_by_text("Not done")).to_have_count(0)
    assert len(lost) == 1
    complaints[:] = [each for each in complaints if "502" not in each and "410" not in each]
