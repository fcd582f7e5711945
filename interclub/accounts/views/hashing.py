"""Each run of Argon2 takes 64 MB and all the cores that it can get, so a worker does one at a time."""

from threading import RLock
from typing import Any

from passlib.context import CryptContext  # type: ignore[import-untyped]

_ONE_AT_A_TIME = RLock()


class HashesInTurn(CryptContext):  # type: ignore[misc]
    def hash(self, *arguments: Any, **options: Any) -> Any:
        with _ONE_AT_A_TIME:
            return super().hash(*arguments, **options)

    def verify(self, *arguments: Any, **options: Any) -> Any:
        with _ONE_AT_A_TIME:
            return super().verify(*arguments, **options)
