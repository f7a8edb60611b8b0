"""The one search for players, games and zines, and the one way to find each by its name."""

import re
from collections.abc import Mapping, Sequence

from dragonsteeth.errors import UserError
from dragonsteeth.hobby.numbers import game_number
from dragonsteeth.suggestions import did_you_mean, nearest
from dragonsteeth.warehouse.connection import Connection, Row, quoted, rows

_SUGGESTED = 4
_MOST_WORDS = 8
_MISSED = 100  # a word that is not there at all weighs more than any number of slips
_FOLDED = "replace(replace(lower(strip_accents({})), '''', ''), '’', '')".format

# What can be looked for, each with a key, a label to show and the names that it goes by.
PLAYERS = "SELECT person_id AS key, player AS label, concat_ws(' ', player, spellings::VARCHAR) AS names FROM people"
GAMES = "SELECT game_id AS key, game_id AS label, concat_ws(' ', game_id, number, name) AS names FROM games"


class NotFoundError(UserError):
    """`close` has the key and label of each that may have been meant."""

    def __init__(self, cause: str, close: Sequence[Row] = ()) -> None:
        super().__init__(cause + did_you_mean(row["label"] for row in close))
        self.cause, self.close = cause, close


def title_key(title: str) -> str:
    """SQL that is equal for “The Quill”, “Quill” and “QUILL”."""
    return rf"regexp_replace({_FOLDED(title)}, '^the |[^\pL\pN]', '', 'g')"


def matches(connection: Connection, among: str, typed: str) -> str:
    """A subquery of key, label and `slips`, which is 0 where the names hold every word as it was typed.

    Only where nothing has all of the words, even with slips, does it give what has most of them.
    """
    if not typed.strip():
        return f"(SELECT key, label, 0 AS slips FROM ({among}))"
    folded = f"(SELECT key, label, {_FOLDED('names')} AS names FROM ({among}))"
    words = _words_of(connection, typed)[:_MOST_WORDS]
    known = _words_like(connection, folded, words)
    slips = " + ".join(_slips(word, known) for word in words) or str(_MISSED)
    return f"""(SELECT key, label, {slips} AS slips FROM {folded} WHERE slips < {_MISSED * len(words)}
                QUALIFY slips // {_MISSED} = min(slips // {_MISSED}) OVER ())"""


def _words_of(connection: Connection, typed: str) -> list[str]:
    query = rf"SELECT regexp_extract_all({_FOLDED('$typed')}, '[\pL\pN]+') AS words"
    return list(rows(connection, query, typed=typed)[0]["words"])


def _words_like(connection: Connection, folded: str, words: list[str]) -> list[str]:
    like = " OR ".join(f"jaro_similarity(word, {quoted(word)}) > 0.7" for word in words) or "false"
    query = f"SELECT DISTINCT word FROM (SELECT unnest(string_split(names, ' ')) AS word FROM {folded}) WHERE {like}"
    return sorted({word for row in rows(connection, query) for word in re.findall(r"\w+", row["word"])})


def _slips(word: str, known: list[str]) -> str:
    """A number that is there was no slip for its neighbours."""
    is_a_number = not word.isalpha() and any(word in other for other in known)
    others = [] if is_a_number else nearest(word, known)
    near = rf"regexp_matches(names, '\b(?:{'|'.join(others)})\b')" if others else "false"
    return f"CASE WHEN contains(names, {quoted(word)}) THEN 0 WHEN {near} THEN 1 ELSE {_MISSED} END"


def closest(connection: Connection, among: str, typed: str) -> list[Row]:
    """The key and label of the few that may have been meant."""
    query = f"""FROM {matches(connection, among, typed)} QUALIFY slips = min(slips) OVER ()
                ORDER BY jaro_winkler_similarity(lower(label), lower($typed)) DESC, key LIMIT {_SUGGESTED}"""
    return rows(connection, query, typed=typed) if typed.strip() else []


def find_game(connection: Connection, typed: str) -> str:
    """The id of the game with this id, number or name. Anything less certain is an error with suggestions."""
    query = """SELECT game_id AS key, game_id AS label FROM games
               WHERE game_id = $typed OR lower($wanted) IN (lower(game_id), lower(number), lower(name))
               QUALIFY rank() OVER (ORDER BY game_id <> $typed, lower(game_id) <> lower($wanted)) = 1 ORDER BY key"""
    found = rows(connection, query, typed=typed, wanted=game_number(typed) or typed.strip())
    return _the_one(connection, found, "game", GAMES, typed)


def find_person(connection: Connection, typed: str, aliases: Mapping[str, Sequence[str]] | None = None) -> str:
    """The id of the person with this id or name. `aliases` gives, by id, the names that only the custodian knows."""
    words = _words_of(connection, typed)
    orders = ["".join(words[turn:] + words[:turn]) for turn in range(len(words))]  # the surname may come first
    query = rf"""
        WITH names AS (
            SELECT person_id, unnest(list_distinct(spellings || [player])) AS name FROM people
            UNION ALL SELECT unnest($ids::VARCHAR[]), unnest($names::VARCHAR[])
        )
        SELECT DISTINCT person_id AS key, person_id AS label FROM names SEMI JOIN people USING (person_id)
        WHERE regexp_replace({_FOLDED("name")}, '[^\pL\pN]', '', 'g') IN $orders ORDER BY key"""
    pairs = [(person, name) for person, names in (aliases or {}).items() for name in names]
    ids, names = [person for person, _ in pairs], [name for _, name in pairs]
    found = rows(connection, "SELECT person_id AS key FROM people WHERE person_id = $typed", typed=typed.strip())
    found = found or rows(connection, query, orders=orders, ids=ids, names=names)
    return _the_one(connection, found, "player", PLAYERS, typed)


def _the_one(connection: Connection, found: list[Row], what: str, among: str, typed: str) -> str:
    if len(found) > 1:
        raise NotFoundError(f"Several {what}s are called '{typed}'.", found)
    if not found:
        raise NotFoundError(f"There is no {what} '{typed}'.", closest(connection, among, typed))
    return str(found[0]["key"])


def with_namesakes(connection: Connection, printed: Sequence[Row], name: str = "player") -> list[Row]:
    """Each row with a `person_id`, where exactly one person in the archive has the name that it prints."""
    query = "SELECT player, min(person_id) AS id FROM people WHERE player IN $names GROUP BY player HAVING count(*) = 1"
    names = sorted({row[name] for row in printed if row.get(name)})
    people = {row["player"]: row["id"] for row in rows(connection, query, names=names)} if names else {}
    return [row | {"person_id": row.get("person_id") or people.get(row.get(name))} for row in printed]
