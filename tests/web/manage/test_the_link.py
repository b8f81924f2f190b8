import io

import pytest
from click.testing import CliRunner

from horses import installation
from horses.cli import main
from horses.web.common.control import Request
from tests.support.operator import operator_of, served
from tests.support.player import Player
from tests.support.room import Room


def manage(rig, *flags):
    runner = CliRunner(env={"HORSES_DATA_DIR": str(rig.settings.data_dir)})
    return runner.invoke(main, ["manage", *flags]).stdout.strip()


def test_the_command_prints_the_same_link_each_time_and_it_opens_the_page(app, rig):
    link = manage(rig)
    assert link == manage(rig)
    page = Player(app).get(link.removeprefix("http://127.0.0.1:8000"))
    assert (page.response.request.path, page.text("#data")) == (
        "/manage",
        str(rig.settings.data_dir),
    )
    assert (rig.settings.data_dir / "manage_key").stat().st_mode & 0o777 == 0o600


def test_the_link_has_the_address_of_the_horses_that_is_running(rig):
    with installation.serving(rig.settings, "http://127.0.0.1:8123"):
        assert manage(rig).startswith("http://127.0.0.1:8123/manage/")
    assert manage(rig).startswith("http://127.0.0.1:8000/manage/")
    assert manage(rig, "--url", "horses.test").startswith("http://horses.test/manage/")


def test_a_new_link_shuts_out_the_old_one_and_its_browsers(app, rig):
    browser, old = operator_of(app), manage(rig)
    new = manage(rig, "--new")
    assert [browser.get("/manage").status, Player(app).get(old).status] == [403, 403]
    assert browser.get(new.removeprefix("http://127.0.0.1:8000")).status == 200


@pytest.mark.parametrize("has_a_link", [False, True])
def test_nothing_under_manage_answers_a_host_on_loopback(app, rig, has_a_link):
    control, host = served(app), Room(app).host
    if has_a_link:
        manage(rig)
    _, fields = host.get("/join").form("join", phones="on")
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/manage")]
    assert len(rules) > 8
    for rule in rules:
        _, path = rule.build({"key": "é" * 24, "name": "horses.db"}, False)
        reply = host.send((path, fields)) if "POST" in rule.methods else host.get(path)
        assert (path, reply.status) == (path, 403)
    assert control.request is Request.NONE
    assert "Manage" not in host.get("/").all(".masthead a")


def test_another_programs_cookie_doesnt_hide_the_operators(app):
    ours = operator_of(app).get("/manage").response.request.headers["Cookie"]
    client = app.test_client(use_cookies=False)
    assert client.get("/manage", headers={"Cookie": f'other="half; {ours}'}).status_code == 200


def test_only_the_operator_may_send_a_large_file(app):
    served(app)
    operator, stranger = operator_of(app), Player(app)
    for browser, status in (operator, 422), (stranger, 413):
        _, fields = browser.get("/join").form("join", file=(io.BytesIO(bytes(2**20)), "a.backup"))
        assert browser.send(("/manage/restore", fields)).status == status
