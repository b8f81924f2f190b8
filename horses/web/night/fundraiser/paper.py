"""The pages that are made to be printed."""

from collections.abc import Container
from typing import NamedTuple

from flask import Blueprint, render_template
from markupsafe import Markup

from horses.engine.night.card import Card
from horses.play.night.fundraiser.owners import read_market
from horses.play.night.reader import NightReader
from horses.store.night.nights import Night
from horses.store.races import RaceState
from horses.web.common.context import public_address
from horses.web.night.access import hosting
from horses.web.night.cache import night_cache
from horses.web.night.fundraiser import statement
from horses.web.night.fundraiser.owners import sale_qr
from horses.web.night.fundraiser.printed import (
    RaceForSale,
    Thanks,
    kinds_of_bet,
    with_room_for_winners,
)
from horses.web.night.links import phones_can_reach, qr_code, way_in
from horses.web.night.public_race import whole_card
from horses.web.night.view_models import NightView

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
    def of(cls, reader: NightReader) -> "Copy":
        return cls(reader.state.night, reader.card(), night_cache().at(reader).night)

    @classmethod
    def read(cls, code: str) -> "Copy":
        with hosting(code) as reader:
            return cls.of(reader)

    def offers(self, claimed: Container[int]) -> list[RaceForSale]:
        """A race that has opened can't change hands."""
        first, last = self.view.next_race, len(self.card.races)
        numbers = range(first, last + 1) if first and not self.night.has_ended else ()
        return [RaceForSale.of(self.night.terms, self.card, number, claimed) for number in numbers]

    def qr(self, **more: str) -> Markup:
        return qr_code(way_in(self.night, **more), "QR code to join this night")

    def render(self, name: str, **more: object) -> str:
        return render_template(
            f"night/fundraiser/paper/{name}.html",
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
    with hosting(code) as reader:
        copy, results = Copy.of(reader), reader.results()
    terms = copy.night.terms
    return copy.render(
        "programme",
        called_off=[race.number for race, _ in results if race.state == RaceState.CALLED_OFF],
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
    with hosting(code) as reader:
        copy, claimed = Copy.of(reader), read_market(reader).waiting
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
