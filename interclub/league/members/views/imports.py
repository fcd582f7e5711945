"""Sending a member list or a FIDE list, seeing what it changes, and importing it."""

from functools import partial

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from interclub.core.files.reading import MEGABYTE
from interclub.core.language import _
from interclub.core.uploads import waiting
from interclub.core.web.access import current_actor, uploads
from interclub.core.web.forms import seen, sent_text, tried, was_sent
from interclub.core.web.import_pages import import_page
from interclub.core.web.paging import is_turning, preview_pages
from interclub.league.members.forms import FideUploadForm, UploadForm
from interclub.league.members.operations import import_tasks
from interclub.league.members.queries.comparing import MAX_BYTES
from interclub.league.members.queries.outcomes import FIDE_LISTS, OUTCOME, ShownList, key_of, unpacked
from interclub.league.members.queries.register import ListSource
from interclub.league.members.views import blueprint, for_editors, render
from interclub.seasons.models import SeasonRow, any_season_named
from interclub.seasons.zones import local_today

ADDRESS = "/<season_name>/import/<any(national, fide):member_source>"
#: Room for the rest of the form.
FORM_BYTES = 100_000


@blueprint.route(ADDRESS, methods=["GET", "POST"])
@for_editors
@uploads(max(MAX_BYTES.values()) + FORM_BYTES, {kind: most + FORM_BYTES for kind, most in MAX_BYTES.items()})
def upload(season_name: str, member_source: str) -> ResponseReturnValue:
    season, source = any_season_named(season_name), ListSource(member_source)
    form = _form(season, source)
    file, month = form.file.data, form.data.get("month")
    if read := form.saved_by(
        lambda: import_tasks.read(current_actor(), season_name, source, file.stream, file.filename, month)
    ):
        return _state(season, source, read.value)
    if not form.is_submitted() and "upload" in request.args:
        return _state(season, source, request.args["upload"])
    return _form_page(season, source, form), 400 if form.errors else 200


@blueprint.post(f"{ADDRESS}/apply")
@for_editors
def apply(season_name: str, member_source: str) -> ResponseReturnValue:
    source, token, full = ListSource(member_source), sent_text("upload"), was_sent("full")
    if is_turning() or tried(
        lambda: import_tasks.store(current_actor(), season_name, source, token, seen(), full=full)
    ):
        return _state(any_season_named(season_name), source, token)
    return redirect(url_for(".index", season=season_name))


def _form(season: SeasonRow, source: ListSource) -> UploadForm:
    return FideUploadForm(local_today(season)) if source is ListSource.FIDE else UploadForm()


def _form_page(season: SeasonRow, source: ListSource, form: UploadForm) -> str:
    return render("upload", season, source=source.value, form=form, megabytes=MAX_BYTES[source] // MEGABYTE)


def _state(season: SeasonRow, source: ListSource, token: str) -> ResponseReturnValue:
    def preview_page(shown: ShownList) -> str:
        clubs, regions, *topics = preview_pages(shown.new_clubs, shown.regions, *shown.topics.values())
        pages = {"clubs": clubs, "regions": regions, "topics": dict(zip(shown.topics, topics, strict=True))}
        return render("preview", season, source=source.value, token=token, comparison=shown, unpacked=unpacked, **pages)

    return import_page(
        key := key_of(season, source, token),
        OUTCOME,
        address=url_for(".upload", season_name=season.name, member_source=source.value, upload=token),
        title=lambda: _("The list is being imported") if waiting(key) else _("The list is being read"),
        form=_form(season, source),
        form_page=partial(_form_page, season, source),
        preview_page=preview_page,
        leads_to=lambda page: url_for(".fide_lists") if page == FIDE_LISTS else url_for(".index", season=season.name),
    )
