import pytest

pytest.register_assert_rewrite("tests.browser.steps", "tests.player", "tests.room")
