"""Race nights, their hosts and guests, and the counts behind the limits."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

RowId = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.add_column("races", sa.Column("tickets", sa.Integer, nullable=False, server_default="0"))
    op.execute(
        "UPDATE races SET tickets = "
        "(SELECT COUNT(*) FROM bets WHERE race_id = races.id AND NOT refunded)"
    )
    op.create_table(
        "nights",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("room_key", sa.Text, nullable=False),
        sa.Column("host_key", sa.Text, nullable=False),
        sa.Column("terms", sa.Text, nullable=False),
        sa.Column("card", sa.JSON, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("is_locked", sa.Boolean, nullable=False),
        sa.Column("has_ended", sa.Boolean, nullable=False),
        sa.Column("opened_ms", sa.BigInteger, nullable=False),
        sa.UniqueConstraint("room_key", name="one_night_for_each_room_key"),
    )
    op.create_table(
        "hosts",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, sa.ForeignKey("nights.code"), primary_key=True),
    )
    op.create_table(
        "guests",
        sa.Column("id", RowId, sa.ForeignKey("purses.id"), primary_key=True),
        sa.Column("code", sa.Text, sa.ForeignKey("nights.code"), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("likeness", sa.Text),
        sa.Column("player", sa.Text),
        sa.Column("return_key", sa.Text, nullable=False),
        sa.Column("is_removed", sa.Boolean, nullable=False),
        sa.UniqueConstraint("code", "likeness", name="one_guest_for_each_name"),
        sa.UniqueConstraint("player", "code", name="one_guest_for_each_phone"),
    )
    op.create_table(
        "attempts",
        sa.Column("bucket", sa.Text, primary_key=True),
        sa.Column("count", sa.Integer, nullable=False),
        sa.Column("ends_ms", sa.BigInteger, nullable=False),
    )
