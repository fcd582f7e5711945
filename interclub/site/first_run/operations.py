"""Keeping the guide's answers, and making a season and its captains' accounts from them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from interclub.accounts.operations import accounts, invitations
from interclub.accounts.queries import account_at, account_by_id
from interclub.core import text, uploads
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.league.entries.models import site_rows
from interclub.league.entries.queries.club import subject
from interclub.league.fixtures.operations.drafting import store_home_nights
from interclub.league.members.operations.clubs import enrol
from interclub.league.members.queries.register import free_club_number
from interclub.league.season_folder.formats.entries import MAX_ADDRESS_LENGTH
from interclub.league.season_setup.operations import create_teams, create_within
from interclub.league.season_setup.queries import numbers, proposals
from interclub.rules.common.text import fold
from interclub.rules.league.season import Team
from interclub.rules.league.site import Site
from interclub.seasons.models import SeasonRow, club_names, teams_of
from interclub.seasons.sites import SiteRow
from interclub.site.first_run.formats import MAX_TEAMS, GuideTeam, club_of, with_one_spelling
from interclub.site.first_run.models import PURPOSE, STORED, Answers, Timing
from interclub.site.first_run.queries import Guide, season_to_follow, teams_after


@contextmanager
def _answering(actor: Actor, step: str) -> Iterator[tuple[Write, Guide]]:
    with writing(actor, changes_facts=False) as write:
        actor.require(Role.ADMIN, Role.RTN)
        guide = Guide.load()
        if not guide.is_asking or step not in guide.steps:
            raise ConflictError(_("The league has its season already. Change it under Season."))
        if guide.steps.index(step) > guide.steps.index(guide.step or step):
            raise ConflictError(_("An earlier step is not done yet."))
        yield write, guide


def _keep(write: Write, answers: Answers) -> None:
    uploads.replace(write, PURPOSE, STORED.dump_json(answers))
    write.housekeeping()


def _as_director(write: Write) -> None:
    """An administrator who sets the league up is its director too."""
    if write.actor.user_id and not write.actor.has(Role.RTN):
        user = account_by_id(write.actor.user_id)
        accounts.check_role(write.actor, Role.RTN, None)
        accounts.grant(write, user, Role.RTN, None, tell=False)
        write.actor = Actor.of(user)


def choose(actor: Actor, rulebook: str) -> bool:
    """False for a federation's rulebook, whose season the actor can then create or move over."""
    with writing(actor, changes_facts=False) as write:
        actor.require(Role.ADMIN, Role.RTN)
        guide = Guide.load()
        if guide.seasons:
            raise ConflictError(_("The league has its season already. Change it under Season."))
        if proposals.installed_rulebook(rulebook).rulebook.federation:
            _as_director(write)
            return False
        if rulebook != guide.answers.rulebook:
            _keep(write, replace(guide.answers, rulebook=rulebook, earlier="", rules={}, rules_seen=False))
        return True


def begin_next_season(actor: Actor) -> None:
    """With the latest season's teams. Answers that were begun for it stay."""
    with writing(actor, changes_facts=False) as write:
        actor.require(Role.RTN)
        guide = Guide.load()
        if (earlier := season_to_follow(guide.seasons)) is None:
            raise ConflictError(_("The guide cannot follow on from the latest season. Choose New season."))
        if guide.earlier is not earlier:
            _keep(write, Answers(earlier=earlier.name, teams=teams_after(earlier)))


def _keep_teams(write: Write, guide: Guide, teams: Sequence[GuideTeam], notes: Sequence[str] = ()) -> None:
    if len(teams) > MAX_TEAMS:
        raise UserError(_("That makes %(count)s teams. The maximum is %(most)s.", count=len(teams), most=MAX_TEAMS))
    answers = replace(guide.answers, teams=tuple(with_one_spelling(teams)), notes=tuple(notes))
    if guide.can_reorder and teams:
        answers = replace(answers, order=tuple(guide.division_names))
    if not guide.answers.teams or Guide(answers, guide.seasons).division_names != guide.division_names:
        # Their rules are looked at anew.
        answers = replace(answers, rules_seen=False)
    _keep(write, answers)


def add_teams(actor: Actor, teams: Sequence[GuideTeam], notes: Sequence[str] = ()) -> None:
    """A team that is there already takes what is given for it, and keeps the rest."""
    with _answering(actor, "teams") as (write, guide):
        every = {fold(team.name): team for team in guide.answers.teams}
        for team in with_one_spelling([*guide.answers.teams, *teams])[len(every) :]:
            given = {name: value for name, value in vars(team).items() if value and name != "name"}
            if (known := every.get(fold(team.name))) and fold(team.club) == fold(club_of(team.name)):
                del given["club"]
            every[fold(team.name)] = replace(known or team, **given)
        _keep_teams(write, guide, list(every.values()), notes)


def change_team(actor: Actor, name: str, team: GuideTeam) -> None:
    with _answering(actor, "teams") as (write, guide):
        old = next((one for one in guide.answers.teams if one.name == name), None)
        if old is None:
            raise ConflictError(_("The season has no team %(team)s.", team=name))
        new = _checked(replace(team, line=old.line))
        if any(one is not old and fold(one.name) == fold(new.name) for one in guide.answers.teams):
            raise UserError(_("The season has a team called %(name)s already.", name=new.name))
        # Its spelling of the club holds for all.
        spelled = with_one_spelling([new, *guide.answers.teams])[1:]
        _keep_teams(write, guide, [new if one.name == name else one for one in spelled], guide.answers.notes)


def _checked(team: GuideTeam) -> GuideTeam:
    if not (name := text.line(team.name)):
        raise UserError(_("Give the team's name."))
    email = text.address(team.email) if team.email.strip() else ""
    venue = text.line(team.venue, MAX_ADDRESS_LENGTH)
    return replace(team, name=name, club=text.line(team.club) or club_of(name), venue=venue, email=email)


def remove_teams(actor: Actor, name: str | None = None) -> None:
    """That one, or else all."""
    with _answering(actor, "teams") as (write, guide):
        _keep_teams(write, guide, [team for team in guide.answers.teams if name not in (None, team.name)])


def raise_division(actor: Actor, name: str) -> None:
    """It changes places with the one above."""
    with _answering(actor, "teams") as (write, guide):
        order = list(guide.division_names)
        if name in order[1:]:
            order.insert(order.index(name) - 1, order.pop(order.index(name)))
            _keep(write, replace(guide.answers, order=tuple(order), rules_seen=False))


def set_rules(actor: Actor, typed: Mapping[str, str]) -> None:
    """`typed` is as for `numbers.overridden`."""
    with _answering(actor, "rules") as (write, guide):
        numbers.overridden(guide.fitted.confirmed(), typed)
        usual = {one.key: one.text for one in guide.settings}
        changed = {key: text.strip() for key, text in typed.items() if text.strip() != usual.get(key)}
        _keep(write, replace(guide.answers, rules=changed, rules_seen=True))


def create_season(actor: Actor, timing: Timing, seen: str | None = None) -> None:
    """With its clubs, teams, home nights and venues, or not at all. `seen` is the fingerprint of the `Answers`."""
    with _answering(actor, "dates") as (write, guide):
        require_confirmed(seen, guide.answers, _("The teams or the rules have changed meanwhile. Check them again."))
        setup = guide.setup(timing)
        _as_director(write)
        season = create_within(write, setup, guide.earlier)
        teams, clubs = guide.answers.teams, _clubs(write, season, guide.answers.teams)
        guide = Guide(replace(guide.answers, timing=timing, season_id=season.id), [season, *guide.seasons])
        entered = [
            Team(team.name, clubs[fold(team.club)], guide.division_of(team) or 1, "A", 0, guide.line_of(team))
            for team in teams
        ]
        create_teams(write, season, entered)
        nights = {}
        for team in (team for team in teams if team.night or team.start):
            usual = season.rulebook.divisions[guide.division_of(team) or 1].matches
            nights[team.name] = (team.night or usual.weekday, team.start or usual.start)
        store_home_nights(write, season, nights)
        for club in dict.fromkeys(fold(team.club) for team in teams):
            _venues(write, season, guide.earlier, clubs[club], [team for team in teams if fold(team.club) == club])
        _keep(write, guide.answers)


def _clubs(write: Write, season: SeasonRow, teams: Sequence[GuideTeam]) -> dict[str, int]:
    """Their ids by folded name. Those that the season has taken over keep theirs."""
    ids = {fold(name): club_id for club_id, name in club_names(season).items()}
    for name in sorted({team.club for team in teams}, key=fold):
        if fold(name) not in ids:
            ids[fold(name)] = free_club_number()
            enrol(write, season, ids[fold(name)], name)
    return ids


def _venues(write: Write, season: SeasonRow, earlier: SeasonRow | None, club: int, teams: Sequence[GuideTeam]) -> None:
    """One that the club had last season keeps its details. A team without any plays at the club's first."""
    known = {fold(row.label): row.record for row in (site_rows(earlier, club) if earlier else ())}
    addresses = {fold(team.venue): team.venue for team in teams if team.venue}
    for row in site_rows(season, club) if addresses else ():
        db.session.delete(row)
    for key, address in addresses.items():
        at_home = tuple(team.name for team in teams if fold(team.venue) == key)
        site = replace(known.get(key, Site(club, address)), teams=at_home, publish_contact=False)
        db.session.add(SiteRow.of(season.id, site))
        write.audit(subject(season, club), "venue-imported", after={"address": address}, personal=True)


def finish(actor: Actor, emails: Mapping[int, str], language: str) -> int:
    """Makes each address, by team id, that team's captain. Gives how many people were invited."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        if (season := Guide.load().season) is None:
            raise ConflictError(_("The guide is finished. Invite further captains under Users."))
        invited = set()
        for team in teams_of(season).values():
            if not (typed := emails.get(team.id, "").strip()):
                continue
            email = text.address(typed)
            user = account_at(email) or accounts.create(write, email, text.language(language))
            accounts.check_role(actor, Role.CAPTAIN, team.club_id)
            accounts.grant(write, user, Role.CAPTAIN, team.club_id)
            accounts.set_contact(write, team, user.id)
            invited |= set() if user.password else {user}
        for user in sorted(invited, key=lambda user: user.email):
            invitations.invite(write, user)
        uploads.discard(PURPOSE)
        write.housekeeping()
        return len(invited)


def abandon(actor: Actor) -> None:
    """Forgets the answers. A season that was made from them stays."""
    with writing(actor, changes_facts=False) as write:
        actor.require(Role.ADMIN, Role.RTN)
        uploads.discard(PURPOSE)
        write.housekeeping()
