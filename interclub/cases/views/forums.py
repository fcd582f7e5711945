"""The pages of what cases are about: filing one, the officials' list, the panel, and proposing a sanction."""

from flask import abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import get_locale
from wtforms import SelectChoice

from interclub.cases import queries
from interclub.cases.forms import CaseForm, CaseSanctionForm
from interclub.cases.forums import Forum, forum_of
from interclub.cases.labels import sanction_name
from interclub.cases.models import CaseRow
from interclub.cases.operations import deciding, filing
from interclub.cases.operations.upkeep import UNCONFIRMED_DAYS
from interclub.cases.views import blueprint
from interclub.core import clock
from interclub.core.language import _
from interclub.core.language.catalogue import LANGUAGES
from interclub.core.users import Role
from interclub.core.web.access import anyone, current_actor, for_rtn, roles
from interclub.core.web.forms import Form, sent_rows, sent_text
from interclub.core.web.paging import page_of
from interclub.core.web.senders import limit_mail
from interclub.rules.common.cases import SanctionKind

METHODS = ["GET", "POST"]
ABOUT = "/cases/about/<about>"
for_officials = roles(Role.RTN, Role.RATINGS, Role.ORGANISER, Role.CLUB)


@blueprint.get("/cases")
@for_officials
def index() -> str:
    docket = queries.docket(current_actor())
    return render_template("cases/index.html", page=page_of(docket.query), forums=docket.forums)


@blueprint.route("/complaints/<about>", methods=METHODS)
@anyone
def file(about: str) -> ResponseReturnValue:
    forum, form = forum_of(about), CaseForm()

    def save() -> None:
        limit_mail("case", form.email.data or "")
        filing.send(about, sent_text("occasion"), _party(form), form.text.data or "", form.attested_by.data or "")

    if form.saved_by(save):
        return redirect(url_for(".sent", about=about))
    return _filing_page(forum, form, recording=False)


@blueprint.get("/complaints/<about>/sent")
@anyone
def sent(about: str) -> str:
    return render_template("cases/sent.html", forum=forum_of(about), days=UNCONFIRMED_DAYS)


@blueprint.route(f"{ABOUT}/record", methods=METHODS)
@for_officials
def record(about: str) -> ResponseReturnValue:
    forum, form = queries.own_forum(current_actor(), about), CaseForm()
    form.posted.label.text = _("When it was handed in or sent")

    def save() -> CaseRow:
        words = (form.text.data or "", form.attested_by.data or "")
        occasion = sent_text("occasion")
        return filing.record(current_actor(), about, occasion, _party(form), *words, form.posted_at(forum.zone))

    if filed := form.saved_by(save, _("It is filed. Everybody concerned gets a mail.")):
        return redirect(url_for(".case", case_id=filed.value.id))
    return _filing_page(forum, form, recording=True)


def _party(form: CaseForm) -> filing.CaseParty:
    return filing.CaseParty(form.name.data or "", form.email.data or "", str(get_locale()))


def _filing_page(forum: Forum, form: CaseForm, *, recording: bool) -> str:
    """An official may record what was handed in earlier. What was chosen stays, so that a late text is not lost."""
    every, chosen, now = queries.to_file(forum, clock.now()), sent_text("occasion"), clock.now()
    offered = [one for one in every if recording or one.is_open(now) or one.key == chosen]
    # Of each kind that can no longer be filed, the latest.
    over = {one.kind: one for one in reversed(every) if all(other.kind is not one.kind for other in offered)}
    panel = queries.panel_of(forum.about)
    shown = {"offered": offered, "over": over.values(), "chosen": chosen, "panel": panel}
    return render_template("cases/file.html", forum=forum, form=form, recording=recording, **shown)


@blueprint.route(ABOUT, methods=METHODS)
@for_officials
def forum(about: str) -> ResponseReturnValue:
    """Its form names the panel."""
    found, form = queries.own_forum(current_actor(), about), Form()
    names = sent_rows("seat", range(len(found.seats)))
    if form.saved_by(lambda: deciding.name_panel(current_actor(), about, names), _("Saved.")):
        return redirect(url_for(".forum", about=about))
    return render_template(
        "cases/forum.html",
        forum=found,
        form=form,
        cases=queries.cases_about(about),
        panel=names or queries.panel_of(about),
        may_file=bool(queries.to_file(found, clock.now())),
        sanctions=queries.to_sanction(found),
        **found.layout_values(),
    )


@blueprint.route(f"{ABOUT}/sanction", methods=METHODS)
@for_rtn
def sanction(about: str) -> ResponseReturnValue:
    found, form = forum_of(about), CaseSanctionForm(language=str(get_locale()))
    occasion, blank = queries.to_sanction(found) or abort(404), SelectChoice("", _("Choose"))
    form.respondent.choices = [blank, *(SelectChoice(str(one.id), one.name) for one in found.respondents())]
    form.sanction.choices = [blank, *(SelectChoice(kind.value, sanction_name(kind)) for kind in SanctionKind)]
    form.language.choices = [SelectChoice(code, name) for code, name in LANGUAGES.items()]

    def save() -> CaseRow:
        return filing.propose_sanction(
            current_actor(),
            about,
            form.respondent.data,
            SanctionKind(form.sanction.data),
            form.text.data or "",
            fine=form.fine.value,
            until=form.until.value,
            email=form.email.data or "",
            language=form.language.data,
            hearing=not form.no_hearing.data,
        )

    if proposed := form.saved_by(save, _("The sanction is proposed.")):
        return redirect(url_for(".case", case_id=proposed.value.id))
    return render_template("cases/sanction.html", forum=found, form=form, occasion=occasion)
