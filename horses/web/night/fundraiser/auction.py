"""The host's part in an auction."""

from flask import Blueprint
from werkzeug import Response

from horses.engine.text.money import read_cents, read_count
from horses.play.night.door import terms_of
from horses.play.night.fundraiser import auction
from horses.play.night.fundraiser.auction import Bid
from horses.web.common import forms
from horses.web.common.context import services
from horses.web.common.forms import Attempt
from horses.web.night.access import as_host
from horses.web.night.host.controls import answer

blueprint = Blueprint("auction", __name__, url_prefix="/nights/<code:code>/auction")


@blueprint.post("/lot")
def put_up(code: str) -> Response:
    with Attempt() as attempt, as_host(code) as tx:
        auction.put_up(tx, read_count(forms.field("horse"), "horse"))
    return answer(code, attempt)


@blueprint.post("/sale")
def sell(code: str) -> Response:
    with Attempt() as attempt:
        buyer, price, sign = (
            forms.field("buyer"),
            forms.field("price"),
            terms_of(services(), code).sign,
        )
        cents = read_cents(price, "price", sign=sign) if buyer.strip() or price.strip() else 0
        horse_id = read_count(forms.field("horse"), "horse")
        with as_host(code) as tx:
            bid = Bid(buyer, cents, forms.field("paid") == "on")
            auction.sell(
                tx, horse_id, bid, {"on": True, "off": False}.get(forms.field("sale-same"))
            )
    return answer(code, attempt)
