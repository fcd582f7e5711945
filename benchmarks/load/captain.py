"""What a logged-in captain sends."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass

from bs4 import BeautifulSoup

from benchmarks.load.browser import Answer, Browser, UnexpectedAnswerError
from benchmarks.load.leagues import PASSWORD, OpenCard
from interclub.rules.common.results import SIDES


@dataclass(frozen=True)
class Captain:
    cookies: Mapping[str, str]
    token: str

    @property
    def cookie_header(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def send(self, browser: Browser, path: str, form: Mapping[str, str], expect: int = 200) -> Answer:
        """Leaves the browser logged in as this captain."""
        browser.cookies = dict(self.cookies)
        return browser.post(path, {**form, "csrf_token": self.token}, expect)

    def save(self, browser: Browser, card: OpenCard) -> float:
        path = f"/matches/{card.match_id}/home/card"
        return self._confirmed(browser, path, _filled(card, 0), "The card is saved and signed.")

    def correct(self, browser: Browser, card: OpenCard, revision: int) -> float:
        """As the RTN."""
        path = f"/matches/{card.match_id}/rtn/card"
        return self._confirmed(browser, path, _filled(card, revision), "The card is saved.")

    def sign(self, browser: Browser, card: OpenCard) -> float:
        path = f"/matches/{card.match_id}/away/signature"
        return self._confirmed(browser, path, {"revision": "1"}, "The card is signed.")

    def _confirmed(self, browser: Browser, path: str, form: Mapping[str, str], message: str) -> float:
        """The seconds of the POST. A refusal may redirect as well, so only the next page tells that it was stored."""
        answer = self.send(browser, path, form, expect=302)
        if message not in browser.get(answer.location).text:
            raise UnexpectedAnswerError(f"POST {path} was not confirmed with {message!r}", 302)
        return answer.seconds


def _filled(card: OpenCard, revision: int) -> dict[str, str]:
    form = {"revision": str(revision)}
    for number, board in enumerate(card.boards, 1):
        form[f"result{number}"] = board.result.value if board.result else ""
        for side in SIDES:
            form |= {f"{side.word}{number}": board.players[side] or "", f"{side.word}{number}-typed": ""}
    return form


def log_in(port: int, email: str) -> Captain:
    with closing(Browser(port)) as browser:
        form = {
            "email": email,
            "password": PASSWORD,
            "remember": "y",
            "csrf_token": _token(browser, "/login"),
        }
        browser.post("/login", form)
        token = _token(browser, "/account/password")
        return Captain(browser.cookies, token)


def _token(browser: Browser, path: str) -> str:
    return str(BeautifulSoup(browser.get(path).text, "html.parser").select("[name=csrf_token]")[0]["value"])
