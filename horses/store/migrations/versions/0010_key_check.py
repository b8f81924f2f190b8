"""A database knows which secret key its players' cookies were signed with."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table("key_check", sa.Column("digest", sa.Text, primary_key=True))
