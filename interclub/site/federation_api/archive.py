"""The arguments of the archive routes: those of the current season's, and a season."""

from marshmallow import fields, validate

from interclub.site.federation_api.schemas import ClubQuery, DetailsQuery, Query, SeriesQuery


class ArchiveQuery(Query):
    season = fields.String(
        required=True,
        validate=validate.Length(max=100),
        metadata={"description": "The season's two years, such as 2526, or its name."},
    )


class ArchiveClubQuery(ArchiveQuery, ClubQuery):
    pass


class ArchiveSeriesQuery(ArchiveQuery, SeriesQuery):
    pass


class ArchiveDetailsQuery(ArchiveQuery, DetailsQuery):
    pass
