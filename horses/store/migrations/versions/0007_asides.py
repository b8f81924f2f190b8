"""Changes that concern one guest, a race's tickets in order, and tokens by age."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column(
        "nights", sa.Column("room_version", sa.Integer, nullable=False, server_default="0")
    )
    op.add_column("nights", sa.Column("asides", sa.Text, nullable=False, server_default=""))
    op.execute("UPDATE nights SET room_version = version")
    op.create_index("bets_in_order", "bets", ["race_id", "ticket"])
    op.create_index("tokens_by_age", "tokens", ["spent_ms"])
