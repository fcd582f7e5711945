from pathlib import Path

import interclub.league


def test_the_league_mails_only_past_the_guard_of_archived_seasons():
    """But for the reminders, which gather several seasons in one mail and leave the archived ones out."""
    root = Path(interclub.league.__file__).parent
    direct = {str(path.relative_to(root)) for path in root.rglob("*.py") if "write.mail(" in path.read_text()}
    assert direct == {"tasks/operations/mailing.py"}
