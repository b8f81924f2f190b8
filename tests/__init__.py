import pytest

pytest.register_assert_rewrite(
    "tests.browser.support.sight",
    "tests.browser.support.steps",
    "tests.faults",
    "tests.player",
    "tests.room",
)
