from contextlib import closing

import pytest

from horses.web import create_app
from tests.support.moving import kept_rig
from tests.support.rig import CASES


@pytest.fixture
def elsewhere(rig, tmp_path, request):
    """Another computer's rig and app, on a kept database. All of its races have finished."""
    kept = getattr(request, "param", CASES / "format-0011.db")
    with closing(kept_rig(kept, tmp_path / "elsewhere")) as other:
        for each in other, rig:
            each.wait(3600)
        yield other, create_app(other.services)
