"""Long lists, a page at a time."""

import pytest
from werkzeug.exceptions import NotFound

from interclub.core.web.paging import page_of, paginate


@pytest.mark.parametrize(("number", "links"), [(1, [1, 2, 9]), (5, [1, 4, 5, 6, 9]), (9, [1, 8, 9])])
def test_a_page_links_to_its_neighbours_and_to_both_ends(number, links):
    assert paginate(range(85), number, 10).nearby == links


@pytest.mark.parametrize("number", [0, 4])
def test_a_page_that_does_not_exist_is_not_found(app, number):
    with app.test_request_context(f"/?page={number}"), pytest.raises(NotFound):
        page_of(range(25), 10)


def test_a_list_that_has_shrunk_can_show_its_last_page(app):
    with app.test_request_context("/?page=4"):
        page = page_of(range(25), 10, or_last=True)
    assert (page.number, list(page.items), page.total) == (3, [20, 21, 22, 23, 24], 25)
