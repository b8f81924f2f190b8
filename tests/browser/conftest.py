import re
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from werkzeug import Response
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from horses.web import create_app
from tests.browser.support.harness import CHROMIUM, DESKTOP, PATIENCE_MS, chromium, listening
from tests.browser.support.profiles import BLANK, Profiles
from tests.browser.support.steps import AXE
from tests.support.rig import require

THRIFT = (
    "--renderer-process-limit=1",  # so that a profile's pages share its warm process
    "--js-flags=--max-opt=1",  # no page lives long enough to repay V8's optimisers
    "--force-gpu-mem-available-mb=0",  # pages are laid out and painted, but get no pixels
    "--font-render-hinting=none",  # text is quicker to lay out
    # Fewer processes, and a page keeps its frame and compositor from one document to the next.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2,RenderDocument:level/crashed-frame",
)

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def site():
    """Each test's app in turn, at one address, so that static files stay cached."""
    axe = Response(Axe().axe_script, mimetype="text/javascript")
    axe.cache_control.max_age = 3600
    site = DispatcherMiddleware(None, {BLANK: Response("", mimetype="text/html"), AXE: axe})
    with listening(site) as site.address:
        yield site


@pytest.fixture
def address(site, rig):
    site.app = create_app(rig.services)
    yield site.address
    site.app = Response(status=503)


@pytest.fixture(scope="package")
def profiles(site):
    require(CHROMIUM, "Chromium is not on the PATH")
    with chromium(*THRIFT) as browser:
        yield Profiles(browser, site.address)


@pytest.fixture
def complaints():
    """Console errors, policy violations and requests to other servers. A test ends with none."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def new_page(request, profiles, address, complaints):
    """Opens a page in a browser profile of its own. A cold one has nothing cached."""
    motion = "reduce" if request.node.get_closest_marker("reduced_motion") else "no-preference"

    def note_error(message):
        # The browser logs every refused form, though a refusal is the right answer.
        if message.type == "error" and not re.search("status of (409|422)", message.text):
            complaints.append(message.text)

    def new_page(viewport=DESKTOP, reduced_motion=motion, is_cold=False, **options):
        page = borrowed.enter_context(profiles.borrow(is_cold, **options)).new_page()
        page.set_viewport_size(viewport)
        page.emulate_media(reduced_motion=reduced_motion)
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", note_error)
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("request", lambda sent: sent.url.startswith(address) or complaints.append(sent.url))
        return page

    with ExitStack() as borrowed:
        yield new_page


@pytest.fixture
def page(new_page):
    return new_page()
