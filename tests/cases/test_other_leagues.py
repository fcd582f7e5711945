from tests.support.cases import event_of
from tests.support.evening import import_evening
from tests.support.pages import text_of


def test_a_league_without_disputes_takes_no_complaints_about_its_events(empty_app, tmp_path, at):
    with empty_app.app_context():
        import_evening(tmp_path / "season")
        about = event_of()
    visitor = empty_app.test_client()
    page = visitor.get(f"/events/{about.partition(':')[2]}")
    assert (page.status_code, "Complaints" in text_of(page)) == (200, False)
    assert visitor.get(f"/complaints/{about}").status_code == 404
