"""A race night with a host and guests, played through its pages."""

from tests.player import Player


class Room:
    def __init__(self, app, **setup):
        self.app = app
        self.host = Player(app)
        self.opened = self.host.press("/nights", "setup", **setup)
        self.code = self.opened.text("b.code").replace(" ", "")
        self.path = f"/nights/{self.code}"

    def join(self, name):
        guest = Player(self.app)
        assert guest.press("/join", "join", code=self.code, name=name).status == 200
        return guest

    def bet(self, guest, pool="win", picks=(1,), stake=10, **more):
        return guest.press(self.path, "bet", pool=pool, picks=list(picks), stake=stake, **more)

    def control(self, form, /, **typed):
        return self.host.press(f"{self.path}/host", form, **typed)

    def run(self, rig, word=""):
        self.control("close")
        self.control("start", client_seed=word)
        rig.wait(50)

    def page_of(self, name):
        """The address of the host's page for this guest."""
        links = self.host.get(f"{self.path}/host").select(".guest-list a")
        return next(link.attrs["href"] for link in links if link.css_first("span").text() == name)

    def screen(self):
        return Player(self.app).get(f"{self.path}/screen")
