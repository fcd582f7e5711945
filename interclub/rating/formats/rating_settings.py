"""The rating's numbers: those that come with Interclub, overridden by a league's own."""

import tomllib
from typing import Any

from pydantic import ValidationError

from interclub.core import paths
from interclub.core.files.reading import Content, UnreadableError, text_of
from interclub.core.language import _
from interclub.errors import UserError
from interclub.rules.rating.settings import RatingRules

FILE = "rating.toml"


def read_rating_rules(own: Content = "") -> RatingRules:
    values: dict[str, Any] = {}
    try:
        for content in (paths.CONFIG / FILE, own):
            values |= tomllib.loads(text_of(content))
        return RatingRules.model_validate(values)
    except ValidationError as error:
        cause = "; ".join(f"{problem['loc'][0]}: {problem['msg']}" for problem in error.errors())
    except (UnreadableError, ValueError, RecursionError) as error:
        cause = str(error)
    raise UserError(_("The settings in %(file)s are invalid: %(cause)s", file=FILE, cause=cause))
