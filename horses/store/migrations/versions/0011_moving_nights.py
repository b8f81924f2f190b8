"""A night can be restored or moved, and its guests can ask to get back in."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

RowId = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.add_column("races", sa.Column("reseeded", sa.Text))
    for table in "races", "bets":
        offset = sa.Column("ticket_offset", sa.BigInteger, nullable=False, server_default="0")
        op.add_column(table, offset)
    op.create_table(
        "returns",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, sa.ForeignKey("nights.code"), primary_key=True),
        sa.Column("guest_id", RowId, sa.ForeignKey("guests.id"), nullable=False),
        sa.Column("match_code", sa.Text, nullable=False),
        sa.Column("asked_ms", sa.BigInteger, nullable=False),
        sa.Column("is_declined", sa.Boolean, nullable=False),
    )
    op.create_index("returns_by_night", "returns", ["code"])
