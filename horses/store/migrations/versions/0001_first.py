"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

RowId = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "purses",
        sa.Column("id", RowId, primary_key=True),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("balance_cents", sa.BigInteger, nullable=False),
        sa.Column("debt_cents", sa.BigInteger, nullable=False),
        sa.UniqueConstraint("owner", "game", name="one_purse_for_each_game"),
        sa.CheckConstraint("balance_cents >= 0", name="purse_is_not_negative"),
        sa.CheckConstraint("debt_cents >= 0", name="debt_is_not_negative"),
    )
    op.create_table(
        "races",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("setup", sa.JSON, nullable=False),
        sa.Column("paraded", sa.Boolean, nullable=False),
        sa.Column("server_seed", sa.LargeBinary, nullable=False),
        sa.Column("client_seed", sa.Text, nullable=False),
        sa.Column("pace", sa.Double, nullable=False),
        sa.Column("opened_ms", sa.BigInteger, nullable=False),
        sa.Column("closes_ms", sa.BigInteger),
        sa.Column("starts_ms", sa.BigInteger),
        sa.Column("ends_ms", sa.BigInteger),
        sa.Column("result", sa.JSON),
        sa.Column("tickets", sa.Integer, nullable=False, server_default="0"),
        sa.UniqueConstraint("owner", "game", "number", name="one_race_for_each_number"),
    )
    op.create_table(
        "bets",
        sa.Column("ticket", RowId, primary_key=True),
        sa.Column("race_id", sa.Text, sa.ForeignKey("races.id"), nullable=False),
        sa.Column("purse_id", RowId, sa.ForeignKey("purses.id"), nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("picks", sa.Text, nullable=False),
        sa.Column("stake_cents", sa.BigInteger, nullable=False),
        sa.Column("refunded", sa.Boolean, nullable=False),
        sa.CheckConstraint("stake_cents > 0", name="stake_is_positive"),
        sa.Index("bets_by_race", "race_id", "purse_id"),
        sa.Index("bets_by_purse", "purse_id", "ticket"),
    )
    op.create_table(
        "ledger",
        sa.Column("id", RowId, primary_key=True),
        sa.Column("purse_id", RowId, sa.ForeignKey("purses.id"), nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("amount_cents", sa.BigInteger, nullable=False),
        sa.Column("debt_cents", sa.BigInteger, nullable=False),
        sa.Column("ticket", RowId, sa.ForeignKey("bets.ticket")),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
        sa.UniqueConstraint("ticket", "reason", name="a_ticket_moves_money_once"),
    )
    op.create_table(
        "tokens",
        sa.Column("token", sa.Text, primary_key=True),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("spent_ms", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "console",
        sa.Column("id", RowId, primary_key=True),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("command", sa.Text, nullable=False),
        sa.Column("reply", sa.Text, nullable=False),
        sa.Column("race_id", sa.Text),
        sa.Index("console_by_owner", "owner", "id"),
    )
    op.create_table(
        "statements",
        sa.Column("purse_id", RowId, sa.ForeignKey("purses.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("balance_cents", sa.BigInteger, nullable=False),
        sa.Column("bets", sa.BigInteger, nullable=False),
        sa.Column("staked_cents", sa.BigInteger, nullable=False),
        sa.Column("paid_cents", sa.BigInteger, nullable=False),
        sa.Column("expected_cents", sa.Text, nullable=False),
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
        sa.Index("attempts_by_end", "ends_ms"),
    )
    op.create_table(
        "visitors",
        sa.Column("owner", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("since_ms", sa.BigInteger, nullable=False),
        sa.Index("visitors_by_age", "since_ms"),
    )
    if op.get_bind().dialect.name == "sqlite":
        for verb in "UPDATE", "DELETE":
            op.execute(
                f"CREATE TRIGGER ledger_refuses_{verb.lower()} BEFORE {verb} ON ledger "
                "BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
            )
    else:
        op.execute(
            "CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
            "RAISE integrity_constraint_violation USING MESSAGE = 'the ledger is append-only'; "
            "END $$"
        )
        op.execute(
            "CREATE TRIGGER ledger_refuses_change BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger "
            "EXECUTE FUNCTION refuse_change()"
        )
