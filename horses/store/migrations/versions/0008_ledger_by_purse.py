"""A purse's entries that belong to no ticket."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    no_ticket = sa.text("ticket IS NULL")
    op.create_index(
        "ledger_by_purse",
        "ledger",
        ["purse_id"],
        sqlite_where=no_ticket,
        postgresql_where=no_ticket,
    )
