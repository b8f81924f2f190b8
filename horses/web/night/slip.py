"""The tote's betting slip, on a guest's phone or in the host's hands."""

from typing import NamedTuple

from flask import render_template, request

from horses.engine import night as rules
from horses.engine import tote
from horses.engine.money import read_count, read_dollars
from horses.engine.night import Terms
from horses.engine.refusal import Refusal
from horses.play.lifecycle import ShortOfMoney
from horses.play.night.board import Tote
from horses.play.night.meeting import Order
from horses.play.night.private import Account
from horses.web.night.live import Snapshot


class Quote(NamedTuple):
    """What the slip would cost and probably pay for $1, or why it couldn't be placed."""

    tickets: int = 0
    total_cents: int = 0
    lowest_price_cents: int = 0
    prices_differ: bool = False
    objection: str = ""


def _is_boxed() -> bool:
    return request.values.get("box", "").lower() not in ("", "0", "off", "false")


def read_order(terms: Terms) -> Order:
    values = request.values
    # Radio buttons for different places can't share a name, so the slip has one for each.
    typed = values.getlist("picks") or [values.get(p, "") for p in ("first", "second", "third")]
    picks = tuple(read_count(pick, "picks") for pick in typed if pick)
    stake_cents = read_dollars(values.get("stake", ""), sign=terms.sign)
    return Order(values.get("pool", "").strip().lower(), picks, stake_cents, _is_boxed())


def read_ticket_numbers() -> set[int]:
    return {read_count(number, "ticket") for number in request.form.getlist("ticket")}


def quote(terms: Terms, pools: Tote, balance_cents: int | None) -> Quote:
    if {"picks", "first", "second", "third"}.isdisjoint(request.values):
        return Quote(objection="Pick, then choose a stake.")
    try:
        order = read_order(terms)
        tickets = rules.make_tickets(terms, *order)
    except Refusal as refusal:
        return Quote(objection=str(refusal))
    total_cents = len(tickets) * order.stake_cents
    if balance_cents is not None and total_cents > balance_cents:
        return Quote(
            len(tickets), objection=str(ShortOfMoney(total_cents, balance_cents, terms.sign))
        )
    adding = tote.pool_stakes(tickets)[order.pool]
    prices = [pools.price(order.pool, ticket.picks, adding) or 0 for ticket in tickets]
    return Quote(len(tickets), total_cents, min(prices), len(set(prices)) > 1)


def render_page(template: str, snapshot: Snapshot, account: Account, **more: object) -> str:
    """A page with a guest's purse and slip, laid out for the kind of bet that was asked for."""
    terms, pool = snapshot.moment.night.terms, request.values.get("pool", "")
    return render_template(
        template,
        snapshot=snapshot,
        account=account,
        pool=tote.POOLS[pool if pool in terms.pools else terms.pools[0]],
        boxed=_is_boxed(),
        quote=quote(terms, snapshot.board.tote, account.guest.balance_cents),
        **more,
    )
