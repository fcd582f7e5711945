"""Which language a request is answered in."""

from functools import cached_property
from urllib.parse import urlencode

from babel.support import NullTranslations
from flask import Flask, current_app, has_request_context, request
from flask_babel import Babel, Domain
from flask_login import current_user
from jinja2 import pass_eval_context
from jinja2.nodes import EvalContext
from werkzeug import Response
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from interclub.core.language import current_language as current_language
from interclub.core.language import format_string
from interclub.core.language.catalogue import LANGUAGES, SOURCE, translations

COOKIE = "language"


class Catalogues(Domain):  # type: ignore[misc]
    def get_translations(self) -> NullTranslations:
        return translations(current_language())


class Languages(Babel):  # type: ignore[misc]
    @cached_property
    def domain_instance(self) -> Catalogues:
        return Catalogues()


def install(app: Flask) -> None:
    Languages(app, locale_selector=_select)
    app.jinja_env.install_gettext_callables(_message, _message, newstyle=True)  # type: ignore[attr-defined]
    app.jinja_env.globals.update(LANGUAGES=LANGUAGES, this_page=_this_page)
    app.after_request(_vary)


@pass_eval_context
def _message(context: EvalContext, text: str, plural: str = "", num: int = 1) -> str:
    """Jinja takes a message for markup, so the league's words in it are escaped."""
    return format_string(text, plural, num, html=context.autoescape)


def _select() -> str:
    """The address, then the account's choice, then this browser's choice, then what the browser asks for."""
    if not has_request_context():
        return SOURCE
    if (named := request.args.get("lang")) in LANGUAGES:
        return named
    if current_user.is_authenticated and current_user.language_chosen:
        return str(current_user.language)
    return of_browser() or SOURCE


def of_browser() -> str | None:
    return asked_for(request.cookies.get(COOKIE), request.headers.get("Accept-Language"))


def asked_for(cookie: str | None, header: str | None) -> str | None:
    """By primary tag: `nl-BE, en;q=0.8` means Dutch, where an exact match would give English."""
    accepted = parse_accept_header(header, LanguageAccept)
    asked = (tag.lower().replace("_", "-").partition("-")[0] for tag, quality in accepted if quality)
    return next((language for language in (cookie, *asked) if language in LANGUAGES), None)


def _this_page() -> str:
    """Where to return to after choosing."""
    if request.url_rule is None or "GET" not in (request.url_rule.methods or ()):
        return "/"
    query = [(name, value) for name, value in request.args.items(multi=True) if name != "lang"]
    path = current_app.create_url_adapter(request).build(request.url_rule.endpoint, request.view_args)  # type: ignore[union-attr]
    return f"{path}?{urlencode(query)}" if query else path


def _vary(response: Response) -> Response:
    if request.endpoint != "static":
        response.vary.update(("Accept-Language", "Cookie"))
    return response
