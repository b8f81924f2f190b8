"""Browser profiles that go from test to test, since a cold renderer costs more than most tests."""

from collections import defaultdict
from contextlib import contextmanager

BLANK = "/blank"
_HAS_THE_REAL_CLOCK = "String(setTimeout).includes('[native code]')"


class Profiles:
    """Each has a blank page that keeps its process alive. Only its caches outlast a test."""

    def __init__(self, browser, address):
        self._browser, self._address = browser, address
        self._idle = defaultdict(list)

    @contextmanager
    def borrow(self, is_cold, **options):
        idle = self._idle[repr(options)]
        blank = idle.pop() if idle and not is_cold else self._open(options)
        yield blank.context
        if blank.evaluate(_HAS_THE_REAL_CLOCK):
            self._wipe(blank)
            idle.append(blank)
        else:
            blank.context.close()  # Playwright can't take its fake one away

    def _open(self, options):
        blank = self._browser.new_context(base_url=self._address, **options).new_page()
        blank.goto(BLANK)
        return blank

    @staticmethod
    def _wipe(blank):
        profile = blank.context
        for page in profile.pages:
            if page is not blank:
                page.close()
        profile.set_offline(False)
        profile.clear_cookies()
        blank.evaluate("localStorage.clear()")
