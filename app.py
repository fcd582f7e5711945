"""The application, for `flask` and for WSGI servers."""

import os
from contextlib import suppress

from sqlalchemy.exc import DBAPIError

from interclub.core import paths
from interclub.core.database import db
from interclub.core.database.revisions import known_revision
from interclub.factory import create_app

app = create_app()

# Only `flask db` needs it, and a server is spared its memory.
if os.environ.get("FLASK_RUN_FROM_CLI"):
    from flask_migrate import Migrate

    Migrate(app, db, directory=str(paths.MIGRATIONS))

# It does not migrate, but it refuses the database of a later version. One that is away may come back.
with app.app_context():
    with suppress(DBAPIError), db.engine.connect() as connection:
        known_revision(connection)
    # A server may fork its workers after this, and they must not share a connection.
    db.engine.dispose()
