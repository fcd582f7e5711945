"""The coordinates of Belgian postcodes. Their source and licence are beside the file."""

import csv
from collections.abc import Mapping
from functools import cache

from interclub.core import paths
from interclub.rules.league.draw.problem import Point


@cache
def belgian_postcodes() -> Mapping[str, Point]:
    with (paths.CONFIG / "postcodes" / "belgium.csv").open(encoding="utf-8", newline="") as stream:
        return {row["postcode"]: (float(row["latitude"]), float(row["longitude"])) for row in csv.DictReader(stream)}
