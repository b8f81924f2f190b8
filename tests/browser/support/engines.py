"""Firefox and WebKit as a system installs them, which Playwright can't drive."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from marionette_driver.marionette import Marionette
from selenium import webdriver

from tools.live import free_port

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WEBKIT = shutil.which("Xvfb") and shutil.which("WebKitWebDriver")
# Firefox takes this name to loopback, but trusts it no more than a phone trusts a laptop's address.
INSECURE_HOST = "horses.test"


@contextmanager
def firefox(folder):
    browser = Marionette(
        app="fxdesktop",
        bin=FIREFOX,
        port=free_port(),
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder),
        prefs={
            "network.dns.localDomains": INSECURE_HOST,
            # Frames are drawn on the CPU, and each new process is slow to start.
            "layout.frame_rate": 10,
            "fission.autostart": False,
            "dom.ipc.processPrelaunch.enabled": False,
        },
    )
    try:
        browser.start_session()
        browser.get = browser.navigate  # as Selenium calls it, so that one test drives both
        yield browser
    finally:
        browser.cleanup()


@contextmanager
def _display():
    """WebKit has no headless mode. Xvfb prints the number of a free display once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit(folder):
    with _display() as display:
        settings = {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "XDG_CACHE_HOME": str(folder),
            "XDG_DATA_HOME": str(folder),
            "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
        }
        service = webdriver.WebKitGTKService(WEBKIT, env=os.environ | settings)
        with webdriver.WebKitGTK(service=service) as browser:
            yield browser
