"""A page in headless Chromium."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
PATIENCE_MS = 60_000


def guarded_page():
    """A page that fails the tests if it gets to ask any other machine for anything."""
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("neither chromium nor google-chrome is on PATH")
    outside = []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    def is_outside(url):
        return urlsplit(url).hostname not in (None, "127.0.0.1")

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        context = browser.new_context(viewport={"width": 1200, "height": 800})
        context.set_default_timeout(PATIENCE_MS)
        context.route(is_outside, refuse)
        page = context.new_page()
        page.on("websocket", lambda ws: is_outside(ws.url) and outside.append(ws.url))
        yield page
        browser.close()
    assert outside == []


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
