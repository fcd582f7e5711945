from interclub.core.actor import SYSTEM
from interclub.site.identity.operations import change_identity
from tests.support.league import ASTER


def test_transfer_files_and_the_accounts_for_them_are_offered_only_in_euros(app, browser):
    def links():
        pages = (treasurer.page(address) for address in ("/money/season", f"/money/clubs/{ASTER}"))
        return [bool(page.select('main a[href^="/money/payouts"], main a[href$="/account"]')) for page in pages]

    treasurer = browser("treasurer")
    assert links() == [True, True]
    with app.app_context():
        change_identity(SYSTEM, currency="GBP")
    assert links() == [False, False]
