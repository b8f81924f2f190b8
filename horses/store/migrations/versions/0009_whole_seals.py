"""A race records the format that it was sealed in, and tokens are no longer pruned by age."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("races", sa.Column("receipt_format", sa.Integer))
    op.drop_index("tokens_by_age", "tokens")
