import pytest

from interclub.rules.common.text import fold, transliterate


@pytest.mark.parametrize(
    ("text", "folded"),
    [("Août", "aout"), ("Zoe\u0308", "zoe"), ("Łukasz Groß", "lukasz gross"), ("N° 1", "n° 1"), ("Иванов", "иванов")],
)
def test_folding_drops_case_and_accents_and_nothing_else(text, folded):
    assert fold(text) == folded


def test_transliterating_keeps_what_the_file_can_hold_on_one_line():
    assert transliterate("Zoe\u0308\n Иванов") == "Zoe Ivanov"
    assert transliterate("Zoe\u0308\n Иванов", last="\xff") == "Zoë Ivanov"
