"""The application, for `flask` and for WSGI servers."""

from interclub.web.factory import create_app

app = create_app()
