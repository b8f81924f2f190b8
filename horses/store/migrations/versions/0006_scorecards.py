"""The Handicap's scorecards."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "scorecards",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("card", sa.Text, primary_key=True),
        sa.Column("attempt", sa.Integer, primary_key=True),
        sa.Column("dealt_on", sa.Text, nullable=False),
        sa.Column("race_ids", sa.Text, nullable=False),
        sa.Column("races", sa.Integer, nullable=False),
        sa.Column(
            "last_race_id", sa.Text, sa.ForeignKey("races.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("score", sa.Integer),
        sa.Column("grades", sa.Text, nullable=False),
        sa.Index("scorecards_by_race", "last_race_id"),
    )
