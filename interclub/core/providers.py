"""Queries that a package declares, and that a package above it answers."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

from flask import Flask, current_app

P = ParamSpec("P")
R = TypeVar("R")


class Provider(Generic[P, R]):
    """Calls the function that the factory registered. Without one it raises, where a signal would find nothing."""

    def __init__(self, name: str) -> None:
        self._key = f"interclub.{name}"

    def register(self, app: Flask, function: Callable[P, R]) -> None:
        app.extensions[self._key] = function

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        function: Callable[P, R] = current_app.extensions[self._key]
        return function(*args, **kwargs)
