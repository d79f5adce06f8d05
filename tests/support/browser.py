"""Headless Chromium at a real server, on plain http at a LAN address, as phones in a hall are."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

from tests.support.needs import missing
from tests.support.pages import HEAVIEST_PAGE

# The browser maps this address to our own server on the loopback, and resolves nothing else.
HALL_ADDRESS = "192.168.77.1"
PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
FLAGS = [
    f"--host-resolver-rules=MAP {HALL_ADDRESS} 127.0.0.1, MAP * ~NOTFOUND",
    "--disable-background-networking",
    "--no-proxy-server",
    "--disable-gpu",
    "--js-flags=--no-opt --no-maglev --single-threaded-gc --min-semi-space-size=32",  # no page lives to repay the work
]
# The shell comes first, since the whole browser builds a window for every device, which costs more than most tests.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PATIENCE_MS = 30_000

# A click can return before the navigation that it causes has begun, so a page marks itself as leaving.
# Listeners on the window hear an event last, when the page's own have had their chance to prevent it.
MARK_LEAVING = """
const mark = (event) => event.defaultPrevented || document.documentElement.toggleAttribute("data-leaving", true);
addEventListener("submit", (event) => event.target.getAttribute("method") === "dialog" || mark(event));
addEventListener("click", (event) => event.target.closest("a[href]:not([href^='#'])") && mark(event));
"""
# Rules that can find nothing serious are not run.
SERIOUS_VIOLATIONS = """async (options) => {
    const slight = axe._audit.rules.filter((rule) => ["minor", "moderate"].includes(rule.impact));
    const rules = Object.fromEntries(slight.map((rule) => [rule.id, {enabled: false}]));
    const {violations} = await axe.run({...options, rules, resultTypes: ["violations"], selectors: false});
    return violations.map((fault) => [fault.id, fault.nodes.slice(0, 3).map((node) => node.html)]);
}"""
WEIGHT = """async () => {
    const files = performance.getEntriesByType("resource").filter((file) => file.name.includes("/_/static/"));
    const page = await (await fetch(location.href, {cache: "no-store"})).blob();
    return [page.size, ...new Map(files.map((file) => [file.name, file.decodedBodySize])).values()];
}"""


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, PROGRAMS)), None) or missing("chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


class Device:
    """One phone or laptop. It counts taps, and notes console errors and requests to other hosts."""

    def __init__(self, browser, port, routes, viewport=PHONE, **options):
        self.origin, self.routes = f"http://{HALL_ADDRESS}:{port}", routes.bind(HALL_ADDRESS)
        self.context = browser.new_context(base_url=self.origin, viewport=viewport, **{"locale": "en-GB"} | options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(MARK_LEAVING)
        self.page = self.context.new_page()
        self.taps, self.faults = 0, []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_console)
        self.page.on("request", self._note_request)

    def holding(self, club, kind, token):
        self.context.add_cookies([{"name": kind, "value": token, "domain": HALL_ADDRESS, "path": f"/{club}"}])
        return self

    def open(self, path, status=200):
        reply = self.page.goto(path)
        assert reply.status == status, self.page.inner_text("main")
        return self

    def tap(self, name, within=None):
        """The one visible button, link, choice or fold with exactly this name. Waits for any page that follows."""
        self._click(name, within)
        self.page.locator("html:not([data-leaving])").wait_for(state="attached")
        self.page.wait_for_load_state()
        return self

    def download(self, name, within=None):
        """The text of the file that a tap saves."""
        with self.page.expect_download() as download:
            self._click(name, within)
        self.page.evaluate("delete document.documentElement.dataset.leaving")
        return download.value.path().read_text(encoding="utf-8")

    def type(self, label, text, within=None):
        scope = self.page.locator(within) if within else self.page
        scope.get_by_label(label, exact=True).filter(visible=True).fill(str(text))
        return self

    def choose(self, label, option, within=None):
        """From a drop-down list, which takes two taps."""
        scope = self.page.locator(within) if within else self.page
        scope.get_by_label(label, exact=True).filter(visible=True).select_option(label=option)
        self.taps += 2
        return self

    def shows(self, text, within="main"):
        expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True)
        return self

    @contextmanager
    def budget(self, taps):
        before = self.taps
        yield
        assert self.taps - before <= taps, f"it took {self.taps - before} taps"

    def must_be_usable(self, view, state=None):
        """No serious violation in light or dark, and no sideways scroll. Pictures go to CARDNIGHT_SHOTS.

        `view` names the view that must have drawn the page, as in "wall.display".
        """
        assert self._view() == view, self._view()
        viewport, folder = self.page.viewport_size, os.environ.get("CARDNIGHT_SHOTS")
        self._load_axe()
        for size, scheme, rules in ((PHONE, "light", {}), (LAPTOP, "dark", {"runOnly": ["color-contrast"]})):
            self.page.set_viewport_size(size)
            self.page.emulate_media(color_scheme=scheme)
            if folder:
                name = "-".join(filter(None, (view, state, str(size["width"]))))
                self.page.screenshot(path=Path(folder, f"{name}.png"), full_page=True, caret="initial")
            assert self.page.evaluate("document.documentElement.scrollWidth") <= size["width"], "it scrolls sideways"
            serious = self.page.evaluate(SERIOUS_VIOLATIONS, rules)
            assert not serious, serious
        self.page.set_viewport_size(viewport)
        self.page.emulate_media(color_scheme="light")
        return self

    def sheets(self):
        """How many it takes to print the page, on A4 and on Letter."""
        return [len(re.findall(rb"/Type\s*/Page\b", self.page.pdf(format=paper))) for paper in ("A4", "Letter")]

    def must_be_light(self):
        """The page with all its styles and scripts, uncompressed."""
        sizes = self.page.evaluate(WEIGHT)
        assert len(sizes) > 1
        assert all(sizes), "a file went unmeasured"
        assert sum(sizes) < HEAVIEST_PAGE, sum(sizes)
        return self

    def _click(self, name, within):
        scope = self.page.locator(within) if within else self.page
        target = scope.locator("summary").filter(has=self.page.get_by_text(name, exact=True))
        target = target.or_(scope.locator("summary").get_by_text(name, exact=True).and_(self.page.locator("summary")))
        for role in ("button", "link", "radio", "checkbox"):
            target = target.or_(scope.get_by_role(role, name=name, exact=True))
        target.filter(visible=True).click()
        self.taps += 1

    def _view(self):
        path = urlsplit(self.page.url).path
        endpoint, _ = self.routes.match(path, "GET" if self.routes.test(path, "GET") else "POST")
        return endpoint.replace("_page.", ".")

    def _load_axe(self):
        """As a script of its own, which Chromium compiles once and not for every page."""
        session = self.context.new_cdp_session(self.page)
        session.send(
            "Runtime.evaluate", {"expression": f"window.axe || function () {{{AXE_SCRIPT}\n}}.call(window); 0"}
        )
        session.detach()

    def _note_console(self, message):
        # The browser logs every refusal and every try on a cut network, which are no faults of a page.
        cut = ("ERR_INTERNET_DISCONNECTED", "ERR_FAILED", "ERR_EMPTY_RESPONSE")
        expected = (*cut, *(f"status of {code}" for code in (401, 403, 409, 422)))
        if message.type == "error" and not any(mark in message.text for mark in expected):
            self.faults.append(f"{message.text} {message.location['url']}")

    def _note_request(self, request):
        if not request.url.startswith(self.origin + "/"):
            self.faults.append(f"a request to {request.url}")
