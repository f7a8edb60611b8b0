"""Whole fictional issues, with letters and other games around the report. Their points are model-labelled."""

import json
from pathlib import Path

import pytest

from benchmarks.endgame_accuracy import built_from

POINTS = json.loads(Path(__file__).with_name("issues.json").read_text())  # null: to be kept, but not rated


@pytest.fixture(scope="module")
def tables():
    return built_from(Path(__file__).with_name("issues").iterdir())


@pytest.mark.parametrize("number", POINTS)
def test_a_game_gets_its_true_points_or_none(tables, number):
    scored = {player.split()[-1].title(): points for player, points in tables["scored"][number]}
    assert tables["players"][number]
    assert all(len(player.split()) <= 2 for player, _ in tables["scored"][number])
    assert scored == {surname.title(): points for surname, points in (POINTS[number] or {}).items()}
