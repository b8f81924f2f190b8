"""A helper at a fundraiser's desk, who works through its pages."""

from tests.support.player import Player


def desk_link(room):
    page = room.host.get(f"{room.path}/desk")
    if not page.select("#desk-link"):
        page = room.host.send(page.form("make-link"))
    return page.text("#desk-link")


class Helper(Player):
    def __init__(self, room):
        super().__init__(room.app)
        self.desk, self.takings = f"{room.path}/desk", f"{room.path}/takings"
        self.payments = f"{self.desk}/payments"
        assert self.get(desk_link(room)).status == 200

    def add(self, name, **more):
        return self.press(self.desk, "add", name=name, **more)

    def page_of(self, name):
        links = self.get(self.desk).select("#guests a")
        return next(link.attrs["href"] for link in links if link.css_first("span").text() == name)

    def sell(self, name, amount):
        return self.press(self.page_of(name), "sell", amount=amount)

    def reversal(self, name, newest=0):
        """The form that reverses one of the sales that stand."""
        page = self.get(self.page_of(name))
        return page.form(page.attributes("id", "#sales form")[newest])

    def enter(self, kind, amount, **more):
        return self.press(self.takings, "entry", kind=kind, amount=amount, **more)
