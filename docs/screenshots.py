"""Takes the manual's screenshots from the demo, with the system's Chromium. Run it with `make screenshots`."""

import io
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

IMAGES = Path(__file__).parent / "images"
PASSWORD = "interclub-demo"
PHONE, DESKTOP = (375, 740), (1000, 700)
GAP = 12


@contextmanager
def demo() -> Iterator[str]:
    """Serves the demo, and gives its address."""
    command = [Path(sys.executable).with_name("interclub"), "demo", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(line.split()[2] for line in server.stdout if line.startswith("Serving at "))
        finally:
            server.terminate()


def open_page(browser: Browser, site: str, role: str, address: str, size: tuple[int, int]) -> Page:
    page = browser.new_page(base_url=site, locale="en-GB", viewport={"width": size[0], "height": size[1]})
    page.goto("/login")
    page.fill("[name=email]", f"{role}@example.org")
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.press("[name=password]", "Enter")
    page.goto(address)
    return page


def follow(page: Page, name: str) -> None:
    page.goto(page.get_by_role("link", name=name).first.get_attribute("href"))


def save(name: str, *screenshots: bytes) -> None:
    """Puts the screenshots side by side, in a PNG with few colours."""
    images = [Image.open(io.BytesIO(screenshot)) for screenshot in screenshots]
    width, height = images[0].size
    sheet = Image.new("RGB", (len(images) * (width + GAP) + GAP, height + 2 * GAP), "#c9cfdb")
    for place, image in enumerate(images):
        sheet.paste(image, (GAP + place * (width + GAP), GAP))
    sheet.quantize(128, Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)


def captain_screens(page: Page) -> Iterator[bytes]:
    """The club's page, a lineup in the wrong order, and a match card."""
    home = page.url
    yield page.screenshot()

    follow(page, "Set the lineups")
    team = page.locator("section[id^=team]:has(select)").first
    second, third = (team.locator("select").nth(index) for index in (1, 2))
    stronger, weaker = second.input_value(), third.input_value()
    second.select_option(weaker)
    third.select_option(stronger)
    team.get_by_text("sits below").first.wait_for()
    team.evaluate("team => scrollBy(0, team.getBoundingClientRect().top - 12)")
    yield page.screenshot()

    page.goto(home)
    follow(page, "Enter the card")
    page.check("[name=result1][value='1-0']")
    page.check("[name=result2][value='1/2-1/2']")
    page.evaluate("scrollTo(0, 0)")
    yield page.screenshot()


def main() -> None:
    with demo() as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        save("rtn", open_page(browser, site, "rtn", "/desk/", DESKTOP).screenshot())
        save("treasurer", open_page(browser, site, "treasurer", "/money/", DESKTOP).screenshot())
        organiser = open_page(browser, site, "organiser", "/organise/", DESKTOP)
        follow(organiser, "Open")
        save("organiser", organiser.screenshot())
        save("captain", *captain_screens(open_page(browser, site, "captain", "/start", PHONE)))


if __name__ == "__main__":
    main()
