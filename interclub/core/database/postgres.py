"""Sets the timeouts of connections to PostgreSQL. By default, libpq would wait for ever for a machine that is gone."""

from typing import Any

#: libpq's, in seconds but for the last, which is in milliseconds. The URL may set each.
TIMEOUTS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}
#: The keepalives make the server release the write lock of a machine that has vanished.
SERVER_TIMEOUTS = """
    SELECT CASE current_setting('lock_timeout') WHEN '0' THEN set_config('lock_timeout', %s, false) END,
        set_config('tcp_keepalives_idle', '10', false),
        set_config('tcp_keepalives_interval', '5', false),
        set_config('tcp_keepalives_count', '3', false)
"""


def connect(lock_seconds: float, dialect: Any, _record: object, arguments: list[Any], options: dict[str, Any]) -> Any:
    """Opens a connection with those timeouts, for SQLAlchemy's `do_connect`."""
    connection = dialect.connect(*arguments, **(TIMEOUTS | options))
    connection.execute(SERVER_TIMEOUTS, [f"{lock_seconds}s"])
    connection.commit()
    return connection
