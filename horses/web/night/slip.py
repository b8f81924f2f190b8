"""The tote's betting slip, on a guest's phone or in the host's hands."""

from typing import NamedTuple

from flask import request

from horses.engine import night as rules
from horses.engine import tote
from horses.engine.money import read_count, read_dollars
from horses.engine.night import Terms
from horses.engine.refusal import Refusal
from horses.play.lifecycle import ShortOfMoney
from horses.play.night.board import Tote
from horses.play.night.meeting import Order


class Quote(NamedTuple):
    """What the slip would cost and probably pay for $1, or why it couldn't be placed."""

    tickets: int = 0
    total_cents: int = 0
    low_cents: int = 0
    high_cents: int = 0
    objection: str = ""


def chosen_pool(terms: Terms) -> tuple[tote.Pool, bool]:
    """The kind of bet that the page is laid out for, and whether it is a box."""
    name = request.values.get("pool", "")
    return tote.POOLS[name if name in terms.pools else terms.pools[0]], _is_boxed()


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


def quote(terms: Terms, board: Tote, balance_cents: int | None) -> Quote:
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
    prices = [board.price(order.pool, ticket.picks, adding) or 0 for ticket in tickets]
    return Quote(len(tickets), total_cents, min(prices), max(prices))
