"""Finding the routes of a feature whose views are a package."""

from importlib import import_module
from pkgutil import iter_modules


def import_pages(package: str) -> None:
    """Imports each of its modules, which adds their routes to the blueprint that the package holds."""
    for module in iter_modules(import_module(package).__path__, f"{package}."):
        import_module(module.name)
