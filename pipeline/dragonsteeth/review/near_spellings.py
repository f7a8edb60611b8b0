"""Names that are still shown, and may be a withheld person's under another spelling."""

from itertools import pairwise

from dragonsteeth.archive.people.suggestions import look_alikes
from dragonsteeth.decisions.register import read_register
from dragonsteeth.hobby.names import words_of
from dragonsteeth.queries import names
from dragonsteeth.warehouse.connection import Connection
from dragonsteeth.workspace import Workspace


def near_spellings(workspace: Workspace, warehouse: Connection) -> list[str]:
    """A warning for each, unless the custodian has said that they are two people."""
    register = read_register(workspace)
    owners = {name: person for person in register.withheld.values() for name in register.names_of.get(person, [])}
    if not owners:
        return []
    bearers = names.bearers(warehouse)
    ids = {name: person for name, person in bearers if person}
    in_titles = _pairs_of_words(names.titles(warehouse), near=list(owners))
    alike = {
        (in_titles.get(shown, shown), owners[hidden])
        for hidden, shown, _ in look_alikes(owners, {*(name for name, _ in bearers), *in_titles})
        if frozenset((owners[hidden], ids.get(shown))) not in register.apart
    }
    return [
        f"'{shown}' is shown, and is like the name of {person}. If that is them, withhold or merge it too."
        for shown, person in sorted(alike)
    ]


def _pairs_of_words(titles: list[str], near: list[str]) -> dict[str, str]:
    """The title that each pair stands in. A misspelt name has one of its words right."""
    known = {word for words in words_of(near) for word in (words or "").split()}
    worded = zip(titles, words_of(titles), strict=True)
    pairs = ((pair, title) for title, words in worded for pair in pairwise((words or "").split()))
    return {" ".join(pair): title for pair, title in pairs if known.intersection(pair)}
