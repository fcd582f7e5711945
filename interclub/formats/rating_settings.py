"""The rating's numbers: those that come with Interclub, overridden by a league's own."""

import tomllib
from typing import Any

from pydantic import ValidationError

from interclub import paths
from interclub.errors import UserError
from interclub.formats.files import Content, UnreadableError, text_of
from interclub.language import _
from interclub.rules.rating.settings import RatingRules

FILE = "rating.toml"


def read_rating_rules(own: Content = "") -> RatingRules:
    values: dict[str, Any] = {}
    try:
        for content in (paths.CONFIG / FILE, own):
            values |= tomllib.loads(text_of(content))
        return RatingRules.model_validate(values)
    except ValidationError as error:
        cause = "; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())
    except (UnreadableError, ValueError, RecursionError) as error:
        cause = str(error)
    raise UserError(_("The settings in %(file)s are faulty: %(cause)s", file=FILE, cause=cause))
