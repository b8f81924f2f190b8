"""Takings, claims, tables and the desk. A card's races and horses get ids."""

from itertools import count

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

RowId = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.add_column("nights", sa.Column("desk_key", sa.Text))
    op.add_column("nights", sa.Column("slide", sa.Text, nullable=False, server_default=""))
    op.add_column("nights", sa.Column("lot", sa.Integer, nullable=False, server_default="0"))
    op.add_column("guests", sa.Column("table_number", sa.Integer))
    op.create_table(
        "helpers",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, sa.ForeignKey("nights.code"), primary_key=True),
    )
    op.create_table(
        "claims",
        sa.Column("id", RowId, primary_key=True),
        sa.Column("code", sa.Text, sa.ForeignKey("nights.code"), nullable=False),
        sa.Column("horse_id", sa.Integer, nullable=False),
        sa.Column("guest_id", RowId, sa.ForeignKey("guests.id"), nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("details", sa.Text, nullable=False),
        sa.Index("claims_by_night", "code"),
    )
    _create_takings()
    _reshape_cards()


def _create_takings() -> None:
    op.create_table(
        "takings",
        sa.Column("id", RowId, primary_key=True),
        sa.Column("code", sa.Text, sa.ForeignKey("nights.code"), nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("amount_cents", sa.BigInteger, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("who", sa.Text, nullable=False),
        sa.Column("item", sa.Integer),
        sa.Column("race_id", sa.Text, sa.ForeignKey("races.id")),
        sa.Column("purse_id", RowId, sa.ForeignKey("guests.id")),
        sa.Column("chips_cents", sa.BigInteger, nullable=False),
        sa.Column("reverses", RowId, sa.ForeignKey("takings.id")),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
        sa.UniqueConstraint("reverses", name="an_entry_is_reversed_once"),
        sa.Index("takings_by_night", "code"),
    )
    if op.get_bind().dialect.name == "sqlite":
        for verb in "UPDATE", "DELETE":
            op.execute(
                f"CREATE TRIGGER takings_refuse_{verb.lower()} BEFORE {verb} ON takings "
                "BEGIN SELECT RAISE(ABORT, 'the takings are append-only'); END"
            )
    else:
        op.execute(
            "CREATE TRIGGER takings_refuse_change BEFORE UPDATE OR DELETE OR TRUNCATE ON takings "
            "EXECUTE FUNCTION refuse_change()"
        )


def _reshape_cards() -> None:
    nights = sa.table("nights", sa.column("code"), sa.column("card", sa.JSON))
    for code, entries in op.get_bind().execute(sa.select(nights)).all():
        ids = count(1)
        races = [
            {
                "id": next(ids),
                "title": entry["title"],
                "horses": [{"id": next(ids), "name": name} for name in entry["names"]],
            }
            for entry in entries
        ]
        card = {"races": races, "last_id": next(ids) - 1}
        op.get_bind().execute(sa.update(nights).where(nights.c.code == code).values(card=card))
