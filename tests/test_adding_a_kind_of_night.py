"""A fourth kind of night is a line in the list, and a folder of templates."""

from jinja2 import ChoiceLoader, DictLoader

from horses.engine.night.kinds import NIGHT_KINDS, NightKind
from tests.support.player import Player

FORM = """
{% from "macros/forms.html" import form %}
{% call form(setup, url_for("setup.set_up")) %}<button>Open the gala</button>{% endcall %}
"""
GALA = NightKind(
    name="gala",
    label="A gala",
    promise="Owners, and no money.",
    form="gala",
    usual_title="The gala",
    fields=("hide_prices",),
    tabs=(("tables.page", "Tables"),),
    owners=True,
)


def test_it_has_what_its_record_says_and_no_more(app, monkeypatch):
    monkeypatch.setitem(NIGHT_KINDS, GALA.name, GALA)
    folder = {
        "night/setup/kinds/gala/_form.html": FORM,
        "night/setup/kinds/gala/_how.html": "Dress up.",
    }
    loader = ChoiceLoader([DictLoader(folder), app.jinja_env.loader])
    monkeypatch.setattr(app.jinja_env, "loader", loader)
    host = Player(app)
    setup = host.get(host.get("/nights").attributes("href", ".night-kinds a")[-1])
    assert "Dress up." in setup.text()
    night = host.submit(setup.form("gala")).removesuffix("/host")

    controls, details = host.get(f"{night}/host"), host.get(f"{night}/details")
    assert controls.text("h1") == "The gala"
    assert controls.all(".tabs a") == ["The night", "Card", "Tables", "Details"]
    assert {"hide_prices", "cause", "british"} & details.form("details")[1].keys() == {
        "hide_prices"
    }
    assert host.get(f"{night}/card").select("input[name$=-owner]")
    assert host.send(controls.form("close")).select("form#start")
