"""Where the top-level folders are: inside the wheel, or beside the package in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
STATIC = _PACKAGE / "static"
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

CONFIG = _ROOT / "config"
RULEBOOKS = CONFIG / "rulebooks"
PRESETS = CONFIG / "events"
SELECTIONS = CONFIG / "selections"
MIGRATIONS = _ROOT / "migrations"
TEMPLATES = _ROOT / "templates"
