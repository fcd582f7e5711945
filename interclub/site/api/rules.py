"""The rules that a season is judged by."""

from typing import Any

from marshmallow import Schema

from interclub.league.rulebooks import with_overrides_noted
from interclub.league.season_setup.labels import chapters
from interclub.seasons.models import season_named
from interclub.site.api import fields
from interclub.site.api.blueprint import resource
from interclub.site.api.seasons import TOPIC


class RuleStatement(Schema):
    text = fields.text("A sentence, or a cell of a table.")
    settings = fields.many(fields.text(), "The rulebook's keys that it tells.")
    articles = fields.many(fields.text())
    unconfirmed = fields.flag("No official text confirms it.")
    overridden = fields.flag("The season departs from its rulebook here.")


class RuleTable(Schema):
    columns = fields.many(fields.text())
    rows = fields.many(fields.many(RuleStatement), "One for each division, starting with its name.")


class RuleChapter(Schema):
    id = fields.text()
    title = fields.text()
    statements = fields.many(RuleStatement)
    tables = fields.many(RuleTable)


class Rules(Schema):
    rulebook = fields.text("Its name.")
    chapters = fields.many(RuleChapter)
    toml = fields.text("The rulebook as the season keeps it. The season's overrides follow as comments.")


@resource("/seasons/<season>/rules", TOPIC, Rules)
def rules(season: str) -> dict[str, Any]:
    """The season's rules in words, and its rulebook."""
    row = season_named(season)
    return {
        "rulebook": row.rulebook.name,
        "chapters": chapters(row.pinned, is_cup=bool(row.knockout)),
        "toml": with_overrides_noted(row.pinned),
    }
