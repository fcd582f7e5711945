"""Reading pages and sending forms, without a real browser."""

from bs4 import BeautifulSoup
from flask.testing import FlaskClient
from werkzeug import Response

from tests.support.league import PASSWORD, user


class Browser(FlaskClient):
    """Reads pages and sends their forms, as a browser without JavaScript does."""

    def page(self, url):
        response = self.get(url, follow_redirects=True)
        assert response.status_code == 200, (url, response.status_code)
        return soup(response)

    def submit(self, url, values=None, *, form="main form", page=None):
        """Sends the form that the CSS selector finds on the page, with `values` filled in."""
        element = (page or self.page(url)).select_one(form)
        data = form_values(element) | (values or {})
        return self.post(element.get("action") or url, data=data, follow_redirects=True)

    def log_in(self, name, password=PASSWORD):
        return self.submit("/login", {"email": f"{name}@example.org", "password": password})


def client_of(app, name=None):
    """Logged in without the form. Without a name, it is the public."""
    client = app.test_client()
    if name:
        with app.app_context(), client.session_transaction() as session:
            session["_user_id"] = user(name).fs_uniquifier
    return client


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def text_of(page):
    """Of a response or an element."""
    element = soup(page) if isinstance(page, Response) else page
    return " ".join(element.get_text(" ").split())


def form_values(form):
    values = {}
    for field in form.select("input[name], select[name], textarea[name]"):
        if field.name == "select":
            option = field.select_one("option[selected]") or field.select_one("option")
            values[field["name"]] = option["value"] if option else ""
        elif field.name == "textarea":
            values[field["name"]] = field.text.removeprefix("\r\n")
        elif field.get("type") not in ("checkbox", "radio", "submit") or field.has_attr("checked"):
            values[field["name"]] = field.get("value", "")
    return values


def is_in(client):
    """Whether it is logged in, without the cost of a page."""
    return not client.get("/start").location.startswith(("/login", "/account/two-factor"))
