"""What a thumb does."""


def tap(page, board, result):
    page.get_by_role("group", name=f"Board {board}").get_by_label(result, exact=True).check()


def click(page, name, within=None):
    """The link or the button of that name, in the list item that holds the text `within`."""
    place = page.get_by_role("listitem").filter(has_text=within) if within else page
    place.get_by_role("link", name=name).or_(place.get_by_role("button", name=name)).first.click()
