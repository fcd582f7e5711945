"""The OpenAPI description, made when it is first asked for: it would take a quarter of a worker's start."""

from collections.abc import Callable
from threading import Lock
from typing import Any

from flask_smorest import Api

from interclub.web.api.fields import Problem


class LeagueApi(Api):  # type: ignore[misc]
    ERROR_SCHEMA = Problem

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        #: Each adds the resources of one blueprint to `spec`.
        self.undescribed: list[Callable[[], None]] = []
        self._describing = Lock()
        super().__init__(*args, **kwargs)

    def description(self) -> dict[str, Any]:
        with self._describing:
            while self.undescribed:
                self.undescribed.pop(0)()
            described: dict[str, Any] = self.spec.to_dict()
            return described
