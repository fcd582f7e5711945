"""What is wrong with a page in a browser. It reads German, whose words are the longest."""

import os
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.pages import client_of

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1200, "height": 800}
VIOLATIONS = """async options => (await axe.run(document, {resultTypes: ["violations"], ...options})).violations
    .filter(one => ["serious", "critical"].includes(one.impact)).map(one => `${one.id} at ${one.nodes[0].html}`)"""
#: Of a long list, the first rows show all that the rest would, and axe takes seconds over a thousand.
SHORTEN = """() => document.querySelectorAll(":is(tbody, ul, ol, select, .grid) > :nth-child(n + 16)")
    .forEach(row => row.remove())"""
MAX_PICTURE_LENGTH = 2400


class Inspector:
    def __init__(self, app, site, chromium):
        self.app, self.site = app, site
        self.page = chromium.new_context(base_url=site, locale=os.environ.get("AUDIT_LANGUAGE", "de")).new_page()
        self.complaints = []
        self.page.on("pageerror", lambda error: self.complaints.append(f"script error: {error}"))
        self.page.on("console", self._heard)
        self.page.on("request", self._asked)

    def _heard(self, message):
        if "Content Security Policy" in message.text:
            self.complaints.append(message.text)

    def _asked(self, request):
        if not request.url.startswith((self.site, "data:")):
            self.complaints.append(f"asks for {request.url}")

    def problems(self, visit):
        page = self.page
        page.context.clear_cookies()
        if cookie := client_of(self.app, visit.who).get_cookie("session"):
            page.context.add_cookies([{"name": "session", "value": cookie.value, "url": self.site}])
        page.emulate_media(color_scheme="light")
        page.goto(visit.address)
        for size in (DESKTOP, PHONE):
            page.set_viewport_size(size)
            if (width := page.evaluate("document.documentElement.scrollWidth")) > size["width"]:
                self.complaints.append(f"is {width} px wide on a screen of {size['width']}")
            self._photograph(visit, size["width"])
        page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
        page.evaluate(SHORTEN)
        page.evaluate(AXE_SCRIPT)
        self.complaints += page.evaluate(VIOLATIONS, {"iframes": False, "preload": False})
        page.emulate_media(color_scheme="dark")
        in_the_dark = page.evaluate(VIOLATIONS, {"runOnly": ["color-contrast"], "iframes": False, "preload": False})
        found, self.complaints = [*self.complaints, *(f"dark: {problem}" for problem in in_the_dark)], []
        return [f"{visit.who or 'public'} at {visit.address}: {problem}" for problem in found]

    def _photograph(self, visit, width):
        if folder := os.environ.get("PICTURES"):
            path = Path(folder) / str(width) / f"{visit.kind}.{visit.who or 'public'}.png"
            clip = {"x": 0, "y": 0, "width": width, "height": MAX_PICTURE_LENGTH}
            self.page.screenshot(path=path, full_page=True, clip=clip)
