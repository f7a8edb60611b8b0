import pytest

from dragonsteeth.hobby.variants import names_other_game, variant_named


@pytest.mark.parametrize(
    ("heading", "variant"),
    [
        ("# Heron - Black Hole Dip II", "black hole"),
        ("HERON: 1999A, Regular Diplomacy (Gunboat)", "gunboat"),
        ('"Heron," Teapot Diplomacy, Fall 1903', "teapot"),
        ("Heron\nVariant: Five Italies", "five italies"),
        ("ANARCHY IN THE UK: 1999A, Regular Diplomacy", None),
        ("The Viking (1985AB)\nZine: Armchair Diplomacy", None),
        ("Heron: 1997 KT, Internet Judge Diplomacy", None),
    ],
)
def test_variant_named(heading, variant):
    assert variant_named(heading) == variant


def test_other_games():
    assert names_other_game('"Heron," Snowball Fighting, Turn 3')
    assert not names_other_game("BINGO: 1985AB, Regular Diplomacy")
