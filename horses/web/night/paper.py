"""The pages that are made to be printed."""

from collections.abc import Container
from typing import NamedTuple

from flask import Blueprint, render_template
from markupsafe import Markup

from horses.engine.racecard import Card
from horses.play.night.attendance import Attendance
from horses.play.night.owners import read_market
from horses.store.nights import Night
from horses.store.races import State
from horses.web.context import public_address
from horses.web.night import statement
from horses.web.night.access import hosting
from horses.web.night.billing import whole_card
from horses.web.night.links import phones_can_reach, qr_code, way_in
from horses.web.night.live import live
from horses.web.night.owners import sale_qr
from horses.web.night.printed import Offer, Thanks, kinds_of_bet, with_room_for_winners
from horses.web.night.shown import NightView

blueprint = Blueprint("paper", __name__, url_prefix="/nights/<code:code>")
blueprint.add_url_rule("/statement", "statement", statement.page)
blueprint.add_url_rule("/statement.csv", "statement_csv", statement.spreadsheet)

CARDS_TO_A_PAGE = 2


class Copy(NamedTuple):
    """One read of all that a printout is made from."""

    night: Night
    card: Card
    view: NightView

    @classmethod
    def of(cls, attendance: Attendance) -> "Copy":
        return cls(attendance.moment.night, attendance.card(), live().at(attendance).night)

    @classmethod
    def read(cls, code: str) -> "Copy":
        with hosting(code) as attendance:
            return cls.of(attendance)

    def offers(self, claimed: Container[int]) -> list[Offer]:
        """A race that has opened can't change hands."""
        first, last = self.view.next_race, len(self.card.races)
        numbers = range(first, last + 1) if first and not self.night.has_ended else ()
        return [Offer.of(self.night.terms, self.card, number, claimed) for number in numbers]

    def qr(self, **more: str) -> Markup:
        return qr_code(way_in(self.night, **more), "QR code to join this night")

    def render(self, name: str, **more: object) -> str:
        return render_template(
            f"night/paper/{name}.html",
            night=self.view,
            join_at=public_address("door.join_page").partition("//")[2],
            phones_can_reach=phones_can_reach(),
            **more,
        )


@blueprint.get("/print")
def page(code: str) -> str:
    return Copy.read(code).render("page")


@blueprint.get("/programme")
def programme(code: str) -> str:
    with hosting(code) as attendance:
        copy, results = Copy.of(attendance), attendance.results()
    terms = copy.night.terms
    return copy.render(
        "programme",
        called_off=[race.number for race, _ in results if race.state == State.CALLED_OFF],
        qr=copy.qr(),
        races=[with_room_for_winners(race) for race in whole_card(copy.card)],
        kinds=kinds_of_bet(terms, copy.card),
        purse_cents=terms.purse_cents,
        chip_rate=terms.chip_rate,
        take_percent=terms.take_percent,
        thanks=Thanks.of(copy.card),
    )


@blueprint.get("/selling-sheet")
def selling_sheet(code: str) -> str:
    with hosting(code) as attendance:
        copy, claimed = Copy.of(attendance), read_market(attendance).waiting
    return copy.render(
        "selling_sheet",
        qr=sale_qr(copy.night) if copy.night.terms.is_selling else None,
        offers=copy.offers(claimed),
    )


@blueprint.get("/table-cards")
def table_cards(code: str) -> str:
    copy = Copy.read(code)
    cards = [(name, copy.qr(table=str(n))) for n, name in enumerate(copy.night.terms.tables, 1)]
    return copy.render(
        "table_cards", cards=cards or [("", copy.qr())] * CARDS_TO_A_PAGE, to_a_page=CARDS_TO_A_PAGE
    )
