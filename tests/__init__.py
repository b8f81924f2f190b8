import pytest

pytest.register_assert_rewrite(
    "tests.browser.sight", "tests.browser.steps", "tests.faults", "tests.player", "tests.room"
)
