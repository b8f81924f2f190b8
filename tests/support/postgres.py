"""A PostgreSQL server of the tests' own, on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import psycopg

from horses.store import formats
from horses.store.database import Database
from horses.store.schema import metadata
from tools.live import free_port

_ON_PATH = [Path(found)] if (found := shutil.which("initdb")) else []
INITDB = next(iter([*_ON_PATH, *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]), None)


def _columns(url):
    with psycopg.connect(url) as connection:
        return connection.execute(
            "SELECT relname, attname, atttypid FROM pg_attribute JOIN pg_class ON oid = attrelid "
            "WHERE relnamespace = current_schema()::regnamespace ORDER BY 1, 2"
        ).fetchall()


class Postgres:
    def __init__(self):
        self._folder = tempfile.mkdtemp()
        # It refuses to run as root.
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self._port = free_port()
        self._names = (f"horses_{number}" for number in itertools.count())
        self._migrated = self._migrated_columns = None
        self._run("initdb", "--username=horses", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()

    def _run(self, program, *words):
        command = [INITDB.resolve().with_name(program), "-D", self._folder, *words]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, capture_output=True)

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder} -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def new_database(self):
        """A schema, which to the app is just as empty, and is far quicker to make and delete."""
        url, name = f"postgresql://horses@127.0.0.1:{self._port}/postgres", next(self._names)
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA {name}; GRANT USAGE ON SCHEMA {name} TO PUBLIC")
        return f"{url}?options=-csearch_path%3D{name}"

    def migrated_database(self):
        """The last one again, emptied, unless its test altered a table: migrating is slow."""
        if self._migrated is None or _columns(self._migrated) != self._migrated_columns:
            self._migrated = self.new_database()
            with closing(Database(self._migrated)) as database:
                database.migrate()
            self._migrated_columns = _columns(self._migrated)
        with psycopg.connect(self._migrated, autocommit=True) as connection:
            connection.execute(
                "SET session_replication_role = replica;"  # so that no trigger guards the ledger
                # On tables this small, TRUNCATE takes longer.
                f"{''.join(f'DELETE FROM {table};' for table in metadata.tables)}"
                "SELECT setval(oid::regclass, 1, false) FROM pg_class "
                "WHERE relkind = 'S' AND relnamespace = current_schema()::regnamespace;"
                f"UPDATE alembic_version SET version_num = '{formats.known()[0]}'"
            )
        return self._migrated

    def close(self):
        self.stop()
        shutil.rmtree(self._folder)
