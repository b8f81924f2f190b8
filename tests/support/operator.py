"""The operator's browser, and the command's side of what it asks for."""

from horses import installation
from horses.web.common.control import Control
from tests.support.player import Player


def served(app, host="127.0.0.1", **more):
    """As the `horses` command would serve it."""
    app.extensions["control"] = control = Control(host, 8000, **{"has_switch": True} | more)
    return control


def operator_of(app):
    browser = Player(app)
    link = installation.manage_link(app.extensions["services"].settings, "")
    assert browser.get(link).status == 200
    return browser
