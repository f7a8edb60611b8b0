"""A fictional poll: voters rank the zines and grade the GMs."""

from collections.abc import Iterator

from dragonsteeth.demo.hobby import YEARS, ZINES, Hobby
from dragonsteeth.demo.ledgers import Row, spreadsheet
from dragonsteeth.documents.fiction import NOTICE

_TITLES = (*ZINES, "The Unwritten Order", "Phantom Fleet", "Notional Stalemate", "Figment", "Tall Tales of Tyrolia")
_YEARS_POLLED = YEARS[-6:]
_VOTERS, _GMS, _PLACES = 30, 7, 5
_DESCRIPTION = f"""# {NOTICE}
poll = "Daydream Poll"
ballots = "daydream-*.csv"
method = "ranked"

[categories."Best GM"]
method = "graded"
"""


def poll_files(hobby: Hobby) -> Iterator[tuple[str, str]]:
    yield "polls/daydream.toml", _DESCRIPTION
    gms = hobby.random.sample(hobby.active(YEARS[-3]), _GMS)
    esteem = {entry: hobby.random.gauss(0, 1) for entry in (*_TITLES, *gms)}
    for year in _YEARS_POLLED:
        esteem = {entry: hobby.random.gauss(before, 0.5) for entry, before in esteem.items()}
        voters = hobby.random.sample(hobby.active(year), _VOTERS)
        votes = ({"year": year, "voter": voter, **vote} for voter in voters for vote in _ballot(hobby, esteem, gms))
        yield f"polls/daydream-{year}.csv", spreadsheet(votes)


def _ballot(hobby: Hobby, esteem: dict[str, float], gms: list[str]) -> Iterator[Row]:
    opinion = {entry: hobby.random.gauss(general, 1.2) for entry, general in esteem.items()}
    for place, title in enumerate(sorted(_TITLES, key=lambda title: -opinion[title])[:_PLACES], 1):
        yield {"category": "Best zine", "entry": title, "place": place}
    for gm in hobby.random.sample(gms, _PLACES):
        yield {"category": "Best GM", "entry": gm, "grade": min(10, max(0, round(6.5 + opinion[gm])))}
