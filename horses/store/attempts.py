"""Counts for rate limits. They are in the database so that every process sees the same."""

from sqlalchemy import Connection, delete, select
from sqlalchemy.dialects import postgresql, sqlite

from horses.store.schema import attempts


def made(connection: Connection, bucket: str, now_ms: int) -> int:
    query = select(attempts.c["count"]).where(
        attempts.c.bucket == bucket, attempts.c.ends_ms > now_ms
    )
    return connection.execute(query).scalar() or 0


def record(connection: Connection, bucket: str, now_ms: int, window_ms: int) -> None:
    """Count one more. A bucket's window opens with its first."""
    connection.execute(
        delete(attempts).where(attempts.c.bucket == bucket, attempts.c.ends_ms <= now_ms)
    )
    dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
    first = dialect.insert(attempts).values(bucket=bucket, count=1, ends_ms=now_ms + window_ms)
    connection.execute(
        first.on_conflict_do_update(
            index_elements=["bucket"], set_={"count": attempts.c["count"] + 1}
        )
    )


def clear_ended(connection: Connection, now_ms: int) -> None:
    # Rows that another transaction holds are left for next time, so that two can't deadlock.
    ended = select(attempts.c.bucket).where(attempts.c.ends_ms <= now_ms)
    connection.execute(
        delete(attempts).where(attempts.c.bucket.in_(ended.with_for_update(skip_locked=True)))
    )
