"""The forms of the entry pages. The operations refuse a choice that was not offered, and say why."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from flask import request
from wtforms import (
    BooleanField,
    Field,
    IntegerField,
    SelectChoice,
    SelectField,
    StringField,
    TextAreaField,
)
from wtforms.validators import InputRequired, NumberRange, Optional

from interclub.core.confirmation import fingerprint
from interclub.core.language import _, lazy_gettext
from interclub.core.web.fields import Parsed
from interclub.core.web.forms import Form, sent_names
from interclub.league.entries import labels as entries_labels
from interclub.league.entries.models import ClubEntry
from interclub.league.entries.operations.teams import MAX_TEAMS
from interclub.league.labels import closing
from interclub.league.season_folder.formats.entries import degrees
from interclub.rules.league.entry import Allowance, DivisionPlace, Request, new_teams
from interclub.rules.league.rulebook import Part, Rulebook
from interclub.rules.league.site import Site, WishKind, postcode_in
from interclub.seasons.sites import SiteRow

KEEP, DROP = "keep", "drop"
REQUIRED = {"required": True}
#: What a venue's history shows, in this order, by the name of its field in `Site`.
VENUE_LABELS = {
    "address": lazy_gettext("Address"),
    "postcode": lazy_gettext("Postcode"),
    "capacity": lazy_gettext("Capacity in boards"),
    "wheelchair": lazy_gettext("Wheelchair access"),
    "coordinates": lazy_gettext("Coordinates"),
    "contact": lazy_gettext("Contact"),
    "publish_contact": lazy_gettext("Publish this contact"),
}


def field_name(team: str) -> str:
    """By the team and not by its position, which can change while the page is open."""
    return f"team_{fingerprint(team)}"


def _lower_division(rulebook: Rulebook, number: int) -> str:
    name = rulebook.divisions[number].name
    if rulebook.has(Part.CLOSING):
        return _("Step down to {division} %(name)s", name=name)
    return _("Enter in {division} %(name)s", name=name)


class EntryForm(Form):
    allowance: Allowance
    #: The numbers of the new teams that were entered when the form was opened. Each has its own field.
    added: list[int]
    waiver = TextAreaField(lazy_gettext("Reason to accept it all the same"), render_kw={"rows": 2})

    @property
    def choices(self) -> list[Field]:
        return [field for field in self if field.name.startswith(("team_", "added_", "new_"))]

    def requests(self) -> list[Request]:
        chosen = {team: self[field_name(team)].data for team in self.allowance.places}
        old = [Request(team, division=None if to == KEEP else int(to)) for team, to in chosen.items() if to != DROP]
        added = {number: self[f"added_{number}"].data for number in self.added}
        kept = [_added(number, int(to)) for number, to in added.items() if to != DROP]
        counts = Counter({number: self[f"new_{number}"].data or 0 for number in self.allowance.open_to_new})
        return [*old, *kept, *new_teams(counts.elements(), after=max(self.added, default=0))]


def entry_form(allowance: Allowance, entry: ClubEntry | None) -> EntryForm:
    """A form that was sent keeps the new teams that it had, so that sending it twice adds none twice."""
    stored = {int(one.key): one.division for one in (entry.requests if entry else ()) if one.is_new}
    sent = {int(found[1]) for name in sent_names() if (found := re.fullmatch("added_([1-9][0-9]{0,3})", name))}
    added = sorted(sent if request.method == "POST" else stored)
    fields: dict[str, object] = {"allowance": allowance, "added": added}
    for team, place in allowance.places.items():
        fields[field_name(team)] = _place_field(allowance, place, entry)
    for number in added:
        fields[f"added_{number}"] = _added_field(allowance, number, stored.get(number))
    for division in allowance.open_to_new:
        name = allowance.rulebook.divisions[division].name
        more = _("More new teams in {division} %(name)s", name=name)
        label = more if added else _("New teams in {division} %(name)s", name=name)
        fields[f"new_{division}"] = IntegerField(label, [Optional(), NumberRange(0, MAX_TEAMS)], default=0)
    form: EntryForm = type("ClubEntryForm", (EntryForm,), fields)(data={"waiver": entry.waiver} if entry else None)
    return form


def _added(number: int, division: int) -> Request:
    return new_teams([division], after=number - 1)[0]


def _added_field(allowance: Allowance, number: int, division: int | None) -> object:
    names = {one: allowance.rulebook.divisions[one].name for one in allowance.open_to_new}
    choices = [SelectChoice(str(one), _("Enter in {division} %(name)s", name=name)) for one, name in names.items()]
    chosen = division if division is not None and division in names else max(names)
    label = entries_labels.team(_added(number, chosen))
    return SelectField(label, choices=[*choices, SelectChoice(DROP, _("Do not enter"))], default=str(chosen))


def _place_field(allowance: Allowance, place: DivisionPlace, entry: ClubEntry | None) -> object:
    divisions, lower = allowance.rulebook.divisions, allowance.below(place)
    choices = [
        SelectChoice(KEEP, _("Enter in {division} %(name)s", name=divisions[place.division].name)),
        *(SelectChoice(str(to), _lower_division(allowance.rulebook, to)) for to in lower),
        SelectChoice(DROP, _("Do not enter")),
    ]
    asked = {one.key: str(one.division) if one.division in lower else KEEP for one in (entry.requests if entry else ())}
    default = asked.get(place.team.name, DROP if entry else KEEP)
    why = closing.explanation(place.placing)
    return SelectField(place.team.name, choices=choices, default=default, description=why)


def _degrees_field(label: str, most: int, **options: str) -> Parsed:
    return Parsed(label, degrees(most), lazy_gettext("Give decimal degrees, such as 50.85."), **options)


class VenueForm(Form):
    address = StringField(VENUE_LABELS["address"], render_kw=REQUIRED)
    postcode = StringField(VENUE_LABELS["postcode"], render_kw=REQUIRED)
    capacity = IntegerField(
        VENUE_LABELS["capacity"],
        [InputRequired()],
        description=lazy_gettext("How many games can be played here at once."),
    )
    access = SelectField(VENUE_LABELS["wheelchair"], validators=[InputRequired()])
    latitude = _degrees_field(lazy_gettext("Latitude (optional)"), 90)
    longitude = _degrees_field(
        lazy_gettext("Longitude (optional)"),
        180,
        description=lazy_gettext("Without coordinates, travel goes by the postcode."),
    )
    contact = StringField(
        lazy_gettext("Contact at the venue (optional)"),
        description=lazy_gettext("A name with a phone number or an email address."),
    )
    publish_contact = BooleanField(
        VENUE_LABELS["publish_contact"],
        description=lazy_gettext("Anybody can then read it on the club's public page. Ask the person first."),
    )

    @classmethod
    def showing(cls, row: SiteRow | None, club_postcode: str, *, by_postcode: bool) -> "VenueForm":
        """The club's postcode is proposed for a venue that has none."""
        if row is None:
            form = cls(postcode=club_postcode)
        else:
            postcode = row.postcode or postcode_in(row.address) or club_postcode
            access = {True: "yes", False: "no", None: ""}[row.wheelchair]
            form = cls(obj=replace(row.record, postcode=postcode), access=access)
        form.access.choices = [SelectChoice("", "–"), SelectChoice("yes", _("Yes")), SelectChoice("no", _("No"))]
        if not by_postcode:
            del form.postcode
            form.longitude.description = _("With coordinates, the draw keeps travel low.")
            form.address.data = form.address.data if form.is_submitted() or not row else row.record.label
        return form

    def site(self, club_id: int) -> Site:
        where = (self.address.data or "", (self.postcode.data or "") if "postcode" in self else "")
        position = {"latitude": self.latitude.value, "longitude": self.longitude.value}
        site = Site(club_id, *where, self.capacity.data or 0, self.access.data == "yes", **position)
        return replace(site, contact=self.contact.data or "", publish_contact=self.publish_contact.data)


class WishForm(Form):
    first = SelectField(lazy_gettext("Team"), validate_choice=False)
    second = SelectField(lazy_gettext("Other team"), validate_choice=False)
    kind = SelectField(lazy_gettext("Wish"))

    @classmethod
    def among(cls, labels: Mapping[str, str]) -> "WishForm":
        form = cls(data=dict(zip(("first", "second"), labels, strict=False)))
        form.first.choices = form.second.choices = [SelectChoice(key, label) for key, label in labels.items()]
        form.kind.choices = [SelectChoice(kind.value, entries_labels.wish_kind(kind)) for kind in WishKind]
        return form


def homes_form(labels: Mapping[str, str], homes: Mapping[str, SiteRow], rows: Sequence[SiteRow]) -> Form:
    choices = [SelectChoice(str(row.id), row.address) for row in rows]
    fields = {
        field_name(key): SelectField(labels[key], choices=choices, default=str(home.id)) for key, home in homes.items()
    }
    form: Form = type("HomesForm", (Form,), fields)()
    return form
