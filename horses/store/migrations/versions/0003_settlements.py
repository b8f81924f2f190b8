"""Orders, settlements and seals are stored, and so is the close of betting.

Old races get their orders and settlements here. They get no seal, since none was shown.
The tote is copied in as it was in this format, so that no later change to it can change old data.
"""

import json
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, groupby, permutations
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

RowId = sa.BigInteger().with_variant(sa.Integer, "sqlite")

Picks = tuple[int, ...]
# How many horses a ticket picks, how many places pay, and whether the order matters.
POOLS = {
    "win": (1, 1, False),
    "place": (1, 2, False),
    "show": (1, 3, False),
    "exacta": (2, 2, True),
    "quinella": (2, 2, False),
    "trifecta": (3, 3, True),
}


def upgrade() -> None:
    _change_tables()
    _settle_from_the_ledger()
    races_bet_on: Counter[int] = Counter()
    nights = sa.text("SELECT id, setup, result FROM races WHERE game = 'night' ORDER BY number")
    for race in op.get_bind().execute(nights.columns(setup=sa.JSON, result=sa.JSON)).all():
        tickets = _run(
            "SELECT bets.*, at_ms FROM bets JOIN ledger ON ledger.ticket = bets.ticket "
            "WHERE race_id = :race AND reason = 'stake' ORDER BY bets.ticket",
            race=race.id,
        ).all()
        _find_boxes(tickets)
        if race.result:
            standing = [ticket for ticket in tickets if not ticket.refunded]
            races_bet_on.update({ticket.purse_id for ticket in standing})
            _settle_pools(race, standing, races_bet_on)


def _run(sql: str, **values: object) -> sa.CursorResult[Any]:
    return op.get_bind().execute(sa.text(sql), values)


def _picks(ticket: sa.Row[Any]) -> Picks:
    return tuple(map(int, ticket.picks.split()))


def _change_tables() -> None:
    op.create_table(
        "orders",
        sa.Column("id", RowId, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("picks", sa.Text, nullable=False),
        sa.Column("stake_cents", sa.BigInteger, nullable=False),
        sa.Column("boxed", sa.Boolean, nullable=False),
    )
    op.create_table(
        "settlements",
        sa.Column(
            "race_id", sa.Text, sa.ForeignKey("races.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("staked_cents", sa.BigInteger, nullable=False),
        sa.Column("paid_cents", sa.BigInteger, nullable=False),
        sa.Column("refunded_cents", sa.BigInteger, nullable=False),
        sa.Column("house_cents", sa.BigInteger, nullable=False),
        sa.Column("pools", sa.Text, nullable=False),
    )
    op.add_column("races", sa.Column("seal", sa.Text))
    op.add_column("bets", sa.Column("outcome", sa.Text))
    dialect = op.get_bind().dialect
    # In one statement, since SQLite can't add a foreign key afterwards.
    op.execute(f"ALTER TABLE bets ADD order_id {RowId.compile(dialect)} REFERENCES orders (id)")
    trigger = "CREATE TRIGGER races_refuse_reopening BEFORE UPDATE OF state ON races FOR EACH ROW"
    trigger += " WHEN (NEW.state = 'open' AND OLD.state <> 'open')"
    if dialect.name == "sqlite":
        op.execute(f"{trigger} BEGIN SELECT RAISE(ABORT, 'betting never reopens'); END")
    else:
        op.execute(
            "CREATE FUNCTION refuse_reopening() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
            "RAISE integrity_constraint_violation USING MESSAGE = 'betting never reopens'; END $$"
        )
        op.execute(f"{trigger} EXECUTE FUNCTION refuse_reopening()")


def _settle_from_the_ledger() -> None:
    """That is the whole story at fixed odds. It can't tell a tote's refunds from its wins."""
    op.execute(
        "UPDATE bets SET outcome = CASE WHEN EXISTS ("
        " SELECT 1 FROM ledger WHERE ledger.ticket = bets.ticket AND reason = 'payout'"
        ") THEN 'won' ELSE 'lost' END "
        "WHERE NOT refunded AND race_id IN (SELECT id FROM races WHERE state = 'settled')"
    )
    staked, paid = "COALESCE(SUM(stake_cents), 0)", "COALESCE(SUM(amount_cents), 0)"
    op.execute(
        f"INSERT INTO settlements SELECT races.id, {staked}, {paid}, 0, {staked} - {paid}, '[]' "
        "FROM races LEFT JOIN bets ON race_id = races.id AND NOT refunded "
        "LEFT JOIN ledger ON ledger.ticket = bets.ticket AND reason = 'payout' "
        "WHERE state = 'settled' GROUP BY races.id"
    )


def _find_boxes(tickets: Sequence[sa.Row[Any]]) -> None:
    """A box's tickets were staked by one purse at one instant, with no other ticket between."""
    for _, together in groupby(tickets, lambda ticket: (ticket.purse_id, ticket.at_ms)):
        rest = list(together)
        while rest:
            size = _box_size(rest)
            box, rest = rest[:size], rest[size:]
            if size > 1:
                picks = sorted({pick for ticket in box for pick in _picks(ticket)})
                order = _run(
                    "INSERT INTO orders (kind, picks, stake_cents, boxed) "
                    "VALUES (:kind, :picks, :cents, true) RETURNING id",
                    kind=box[0].kind,
                    picks=" ".join(map(str, picks)),
                    cents=box[0].stake_cents,
                ).scalar_one()
                op.get_bind().execute(
                    sa.text("UPDATE bets SET order_id = :id WHERE ticket = :ticket"),
                    [{"id": order, "ticket": ticket.ticket} for ticket in box],
                )


def _box_size(tickets: Sequence[sa.Row[Any]]) -> int:
    """How many of the first tickets could be one box of up to five horses; 1 if they couldn't."""
    first = tickets[0]
    picks, _, is_ordered = POOLS[first.kind]
    arrange = permutations if is_ordered else combinations
    for horses in range(5, 1, -1) if picks > 1 else ():
        box = tickets[: len(list(arrange(range(horses), picks)))]
        picked = sorted({pick for ticket in box for pick in _picks(ticket)})
        whole = [(first.kind, each, first.stake_cents) for each in arrange(picked, picks)]
        found = [(ticket.kind, _picks(ticket), ticket.stake_cents) for ticket in box]
        if len(box) > 1 and len(picked) == horses and found == whole:
            return len(box)
    return 1


def _count_backs(name: str, backed: Sequence[Picks], order: Sequence[int]) -> list[list[Picks]]:
    """Who is paid at each level, when nobody has the exact result."""
    winner_first = [picks for picks in backed if picks[0] == order[0]]
    return {
        "exacta": [winner_first],
        "quinella": [[picks for picks in backed if order[0] in picks]],
        "trifecta": [[picks for picks in winner_first if picks[1:2] == (order[1],)], winner_first],
    }.get(name, [])


def _pool(
    name: str, tickets: Sequence[sa.Row[Any]], order: Sequence[int], take_percent: int
) -> dict[str, Any]:
    """As a settlement stores it. With no prices, it was refunded."""
    picks, places, is_ordered = POOLS[name]

    def selection(horses: Picks) -> Picks:
        return horses if is_ordered else tuple(sorted(horses))

    stakes: Counter[Picks] = Counter()
    for ticket in tickets:
        stakes[selection(_picks(ticket))] += ticket.stake_cents
    exact = map(selection, combinations(order[:places], picks))
    # Each group shares one price.
    groups, level = [[each] for each in exact if stakes[each]], 0
    for number, paying in enumerate(_count_backs(name, sorted(stakes), order), 1):
        if paying and not groups:
            groups, level = [paying], number
    total, backed = stakes.total(), [sum(stakes[each] for each in group) for group in groups]
    profit = max(0, total - total * take_percent // 100 - sum(backed))
    prices = [
        {
            "picks": each,
            "staked_cents": stakes[each],
            "price_cents": price,
            "paid_cents": stakes[each] * price // 100,
        }
        for group, cents in zip(groups, backed, strict=True)
        for price in [100 * (1 + Fraction(profit, len(groups) * cents)) // 10 * 10]
        for each in group
    ]
    return {"pool": name, "total_cents": total, "prices": prices, "count_back": level}


def _settle_pools(
    race: sa.Row[Any], tickets: Sequence[sa.Row[Any]], races_bet_on: Counter[int]
) -> None:
    pools = [
        _pool(name, theirs, race.result["order"], race.setup["take_percent"])
        for name in POOLS
        if (theirs := [ticket for ticket in tickets if ticket.kind == name])
    ]
    refunded = {pool["pool"]: pool["total_cents"] for pool in pools if not pool["prices"]}
    _run(
        "UPDATE settlements SET pools = :pools, refunded_cents = :cents, "
        "paid_cents = paid_cents - :cents WHERE race_id = :race",
        pools=json.dumps(pools, separators=(",", ":")),
        cents=sum(refunded.values()),
        race=race.id,
    )
    for ticket in tickets:
        if ticket.kind in refunded:
            _run("UPDATE bets SET outcome = 'refunded' WHERE ticket = :n", n=ticket.ticket)
            # This race's statement, and every later one, counted it as a bet that was paid.
            _run(
                "UPDATE statements SET bets = bets - 1, staked_cents = staked_cents - :cents, "
                "paid_cents = paid_cents - :cents WHERE purse_id = :purse AND number >= :number",
                cents=ticket.stake_cents,
                purse=ticket.purse_id,
                number=races_bet_on[ticket.purse_id],
            )
