"""The host's part in an auction."""

from flask import Blueprint
from werkzeug import Response

from horses.engine.money import read_cents, read_count
from horses.play.night import auction
from horses.play.night.auction import Bid
from horses.play.night.door import terms_of
from horses.web import forms
from horses.web.context import course
from horses.web.forms import Attempt
from horses.web.night.access import presiding
from horses.web.night.host import answer

blueprint = Blueprint("auction", __name__, url_prefix="/nights/<code:code>/auction")


@blueprint.post("/lot")
def put_up(code: str) -> Response:
    with Attempt() as attempt, presiding(code) as meeting:
        auction.put_up(meeting, read_count(forms.field("horse"), "horse"))
    return answer(code, attempt)


@blueprint.post("/sale")
def sell(code: str) -> Response:
    with Attempt() as attempt:
        buyer, price, sign = (
            forms.field("buyer"),
            forms.field("price"),
            terms_of(course(), code).sign,
        )
        cents = read_cents(price, "price", sign=sign) if buyer.strip() or price.strip() else 0
        horse_id = read_count(forms.field("horse"), "horse")
        with presiding(code) as meeting:
            bid = Bid(buyer, cents, forms.field("paid") == "on")
            auction.sell(meeting, horse_id, bid, forms.field("was"))
    return answer(code, attempt)
