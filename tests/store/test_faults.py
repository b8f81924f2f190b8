from types import SimpleNamespace

import pytest

from horses.store import faults
from horses.store.faults import DatabaseUnusable, Fuse


@pytest.mark.parametrize(
    ("waited_s", "later_s", "is_tried"), [(5, 0.9, False), (5, 1, True), (4.9, 0, True)]
)
def test_the_queue_behind_a_long_wait_is_refused_without_waiting(
    monkeypatch, waited_s, later_s, is_tried
):
    clock = iter([100, 100 + waited_s, *[100 + waited_s + later_s] * 2])
    monkeypatch.setattr(faults, "time", SimpleNamespace(monotonic=clock.__next__))
    fuse, tries = Fuse(patience_s=5), []

    def write():
        with fuse.guard():
            tries.append("write")
            raise TimeoutError("database is locked")

    for _ in range(2):
        with pytest.raises(DatabaseUnusable, match="can't be used: database is locked"):
            write()
    assert len(tries) == 1 + is_tried
