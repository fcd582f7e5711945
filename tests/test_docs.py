"""The manual's links and the length of its guides."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("config/**/*.md")])
GUIDES = sorted(ROOT.glob("docs/guides/*.md"))
MAX_GUIDE_WORDS = 2000


def name(page):
    return page.relative_to(ROOT).as_posix()


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link within the repository."""
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    dead = [
        (file, anchor) for file, anchor in links(page) if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert dead == []


def test_the_readme_links_to_every_page():
    linked = {file for file, _ in links(ROOT / "README.md")}
    assert [name(page) for page in ROOT.glob("docs/**/*.md") if page.resolve() not in linked] == []


@pytest.mark.parametrize("guide", GUIDES, ids=name)
def test_a_guide_reads_in_ten_minutes(guide):
    assert len(prose(guide).split()) < MAX_GUIDE_WORDS


def test_the_table_of_articles_lacks_none():
    cells = re.findall(r"^\| (\d[^|]*) \|", prose(ROOT / "docs/reference/articles.md"), re.MULTILINE)
    listed = {article.partition(".")[0] for cell in cells for article in cell.split(", ")}
    assert listed == {*map(str, range(1, 99)), "28bis", "38bis", "42bis", "85bis"}
