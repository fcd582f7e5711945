import pytest
from click.testing import CliRunner

from interclub.cli import main
from interclub.core.actor import SYSTEM
from interclub.core.write import writing
from interclub.league.members.operations.clubs import enrol
from interclub.rules.common.ids import club_number
from interclub.seasons.models import latest_season
from tests.support.league import PASSWORD, user


@pytest.fixture
def add(app):
    settings = app.config["SETTINGS"]
    environment = {
        "INTERCLUB_DATA": str(settings.data),
        "INTERCLUB_DATABASE_URL": settings.database_url,
        "INTERCLUB_BASE_URL": settings.base_url,
    }
    return lambda line, stdin=None: CliRunner().invoke(main, ["user", "add", *line.split()], stdin, environment)


def test_a_user_added_with_a_password_can_log_in(add, browser):
    result = add("zoe@example.org --role club --club 101 --password-stdin", f"{PASSWORD} é\r\n")
    assert (result.exit_code, result.stdout) == (0, "")
    client = browser()
    client.log_in("zoe", f"{PASSWORD} é")
    assert client.get("/manage/clubs/101").status_code == 200


def test_a_clubs_id_may_hold_letters(app, add):
    with app.app_context(), writing(SYSTEM) as write:
        enrol(write, latest_season(), club_number("4BED"), "Bedford")
    assert add("zoe@example.org --role club --club 4bed").exit_code == 0
    with app.app_context():
        assert [grant.club_id for grant in user("zoe").grants] == [club_number("4BED")]


def test_without_a_password_the_invitation_link_is_printed(add, browser):
    link = add("zoe@example.org --role rtn").stdout.strip()
    assert "zoe@example.org" in browser().page(link).text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("zoe --role rtn", "not an email address"),
        ("zoe@example.org --role king", "no role 'king'"),
        ("zoe@example.org --role captain", "needs a club"),
        ("zoe@example.org --role rtn --club 101", "takes no club"),
        ("zoe@example.org --role club --club 999", "no club"),
        (f"zoe@example.org --role club --club {10**30}", "--club must be"),
        ("zoe@example.org --role rtn --password-stdin", "10 to 128 characters"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(add, line, message):
    result = add(line, "short\n")
    assert (result.exit_code, message in result.stderr) == (2, True)
