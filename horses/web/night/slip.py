"""The tote's betting slip, on a guest's phone or in the host's hands."""

from typing import NamedTuple

from flask import request

from horses.engine import night as rules
from horses.engine import tote
from horses.engine.money import read_count, read_dollars
from horses.engine.night import Terms
from horses.engine.refusal import Refusal
from horses.play.night.board import Tote
from horses.play.night.meeting import Order


class Quote(NamedTuple):
    """What the slip would cost, and the least and the most that $1 on it would probably pay."""

    tickets: int
    total_cents: int
    low_cents: int
    high_cents: int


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


def quote(terms: Terms, board: Tote) -> Quote | None:
    """None until the slip holds a whole bet."""
    try:
        order = read_order(terms)
        tickets = rules.make_tickets(terms, *order)
    except Refusal:
        return None
    adding = tote.pool_stakes(tickets)[order.pool]
    prices = [board.price(order.pool, ticket.picks, adding) or 0 for ticket in tickets]
    return Quote(len(tickets), len(tickets) * order.stake_cents, min(prices), max(prices))
