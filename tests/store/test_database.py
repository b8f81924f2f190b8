import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import IntegrityError

from horses.store import ledger
from horses.store.database import DatabaseUnusable
from horses.store.ledger import LedgerEntry, Reason
from horses.store.schema import metadata

pytestmark = pytest.mark.both_databases


@pytest.fixture
def purse(rig):
    with rig.services.database.write("owner") as connection:
        return ledger.open_purse(connection, "owner", "cut", 10_000, 0)


def test_the_migrations_build_the_schema(rig):
    with rig.services.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_version_is_refused(rig):
    rig.sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(DatabaseUnusable, match="newer version"):
        rig.restart()


@pytest.mark.parametrize("statement", ["UPDATE ledger SET amount_cents = 1", "DELETE FROM ledger"])
def test_the_ledger_is_append_only(rig, purse, statement):
    with pytest.raises(IntegrityError, match="append-only"):
        rig.sql(statement)


def test_the_database_itself_refuses_a_negative_purse(rig, purse):
    with pytest.raises(IntegrityError), rig.services.database.write("owner") as connection:
        ledger.post(connection, [LedgerEntry(purse.id, Reason.STAKE, -10_001)], 0)
    assert rig.sql("SELECT amount_cents FROM ledger") == [(10_000,)]
