"""The short reply to a guest's bet, for a page whose script has asked for only what changed."""

from flask import current_app, request, url_for

from horses.engine.night.rules import NightTerms
from horses.engine.registry import NIGHT
from horses.engine.text.money import DOLLAR
from horses.play.night.reader import Account
from horses.web.common.form_state import FRESH
from horses.web.night import slip
from horses.web.night.account import OrderView


def short_reply(code: str, terms: NightTerms, account: Account) -> str | None:
    """None if it wasn't asked for, or more has changed: practice chips, or a note to buy more."""
    cents, held = account.guest.balance_cents, account.slip
    has_more_changed = account.practice_cents is not None or cents < DOLLAR
    if "Horses-Parts" not in request.headers or has_more_changed:
        return None
    newest, *earlier = account.orders
    # Not `render_template`, whose additions are for whole pages.
    return current_app.jinja_env.get_template("night/guest/_placed.html").render(
        forms=FRESH,
        sign=terms.chip_sign,
        race={"commitment": request.form["commitment"], "price_list": ""},
        balance_cents=cents,
        fancies=held.fancies,
        tickets=len(held.tickets),
        staked_cents=held.staked_cents,
        order=OrderView.of(newest, NIGHT.set_up(held.race.setup)),
        earlier=[placed.tickets[0].number for placed in earlier],
        cancel_url=url_for("phone.cancel", code=code),
        kept=slip.laid_out_as_sent(),
    )
