"""The health check."""

from sqlalchemy.exc import SQLAlchemyError

from interclub.core.database import db
from interclub.core.database.outages import OtherVersionError
from interclub.core.database.revisions import require_own_schema
from interclub.core.models import league
from interclub.core.web.access import anyone


@anyone
def health() -> tuple[dict[str, str | None], int]:
    try:
        require_own_schema(db.session.connection())
        last_run = league().last_tick_at
    except OtherVersionError:
        return {"status": "the database belongs to another version"}, 503
    except SQLAlchemyError:
        return {"status": "the database does not answer"}, 503
    return {"status": "ok", "last_job_run": last_run.isoformat() if last_run else None}, 200
