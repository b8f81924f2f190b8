"""A visit says when it ends, and a token whose it was, so that both can be forgotten."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

DAY_MS = 24 * 3600 * 1000


def upgrade() -> None:
    op.alter_column("visitors", "since_ms", new_column_name="until_ms")
    op.execute(f"UPDATE visitors SET until_ms = until_ms + {30 * DAY_MS}")
    op.execute(
        "INSERT INTO visitors (owner, game, until_ms) "
        f"SELECT code, 'night', opened_ms + {365 * DAY_MS} FROM nights"
    )
    op.add_column("tokens", sa.Column("owner", sa.Text))
    op.create_index("tokens_by_owner", "tokens", ["owner"])
