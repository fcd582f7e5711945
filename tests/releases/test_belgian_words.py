"""What 0.1.0 stored is Belgian, with nothing to set."""

from interclub.core.database.schema import migrate
from interclub.core.language import _, figures
from interclub.core.models import identity
from tests.releases.kept import RELEASES, unpacked
from tests.releases.test_releases import put_in_place


def test_it_still_has_its_director_articles_and_currency(league, tmp_path):
    put_in_place(unpacked(RELEASES / "0.1.0", tmp_path / "kept.sqlite"))
    migrate()
    said = _("The {director} of each {series} ({art:transfers})")
    assert (said, figures.euros(250), identity().federation) == ("The RTN of each series (art. 7)", "€2.50", "frbe")
