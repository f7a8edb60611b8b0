"""The hobby's words for what became of a player or a game. Every reader builds its patterns and prefilters from here.

A word is in lower case, and a new one needs no other change.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, groupby


@dataclass(frozen=True)
class Words:
    """Ways to say one thing. The shorter or more everyday a word, the less room it is trusted in."""

    anywhere: tuple[str, ...]  # in a sentence too
    in_notes: tuple[str, ...] = ()  # beside a name, as in `Ann Ode (dro F03)`
    in_cells: tuple[str, ...] = ()  # under a ledger's heading

    @property
    def noted(self) -> tuple[str, ...]:
        return self.anywhere + self.in_notes

    @property
    def every(self) -> tuple[str, ...]:
        return self.noted + self.in_cells


def listed(words: str) -> tuple[str, ...]:
    return tuple(word for word in re.split(r",\s*", words.strip()) if word)


def _words(anywhere: str, in_notes: str = "", in_cells: str = "") -> Words:
    return Words(listed(anywhere), listed(in_notes), listed(in_cells))


def any_of(*lists: Iterable[str]) -> str:
    """A group that matches any of the words, the longest first, in Python and in polars. It sets no case or bounds."""
    words = sorted(set(chain(*lists)), key=lambda word: (word[0], -len(word), word))
    by_initial = (  # Python tries one branch after another, so there are few
        f"{_spelled(initial)}(?:{'|'.join(_spelled(word[1:]) for word in some)})"
        for initial, some in groupby(words, lambda word: word[0])
    )
    return f"(?:{'|'.join(by_initial)})"


def _spelled(word: str) -> str:
    return re.sub(r"[^\w '/=-]", r"\\\g<0>", word).replace("'", "['’]")


def cue(*lists: Iterable[str]) -> Callable[[str], bool]:
    """A quick test of whether a word of a text begins like one of these, in any case."""
    pattern = re.compile(rf"[^a-z]{any_of(*lists)}")
    return lambda text: bool(pattern.search(f" {text.lower()}"))


def meanings(kinds: Mapping[str, Words], room: str = "noted") -> dict[str, str]:
    """What each word means. `room` is `anywhere`, `noted` or `every`."""
    return {word: meaning for meaning, words in kinds.items() for word in getattr(words, room)}


# Why a player left. The first that a text gives is its reason: one who fell ill and resigned is excused.
EXITS = {
    "excused": _words(
        "died, passed away, illness, ill health",
        in_notes="ill, dies, death, deceased, passed, excused",
        in_cells="exc, sick",
    ),
    "resigned": _words(
        "resign, resigns, resigned, resigning, resignation, resignations, withdrew, withdraws, stepped down, retired",
        in_notes="res, res'd, resig, resgn, rsgn",
    ),
    "dropped": _words(
        """drop, drops, dropped, dropping, dropout, dropouts, drop-out, drop-outs, drop out, drops out, dropped out,
        quit, quits, vanished, disappeared, expelled, booted, ejected, kicked out, thrown out, went awol,
        nmr out, nmrs out, nmred out, nmr'd out, nmrd out, nmr'ed out, nmring out, two nmrs, 2 nmrs,
        was removed, been removed, is removed, stopped sending, stopped playing, stopped writing,
        abandoned the game, abandoned the position, abandoned his position, abandoned her position""",
        in_notes="dr, dro, drp, d/o, removed, nmr, nmrs, nmred, nmr'd, nmrd, abandoned, awol, lapsed",
        in_cells="d",
    ),
    "replaced": _words(
        "replaced, succeeded by, gave way to, handed over, handing over, left the game, left the hobby",
        in_notes="repl, rep, until, till, til, thru, through, left",
        in_cells="replacement, substituted",
    ),
}
# Said of the one who came in.
JOINED = _words(
    """took over, takes over, take over, taken over, taking over, replace, replaces, replacing, replacement,
    replacements, standby, standbys, stand-by, stand-bys, substitute, substitutes, substituted, inherited, came in,
    stepped in, stood in, played out, playing out, new player, is the new""",
    in_notes="from, since, took, joined, sub, entered",
)
# Of a power that nobody plays.
VACANT = _words("civil disorder", in_notes="cd, c.d, disorder, anarchy, neutral, vacant")
MISSED_MOVE = _words("nmr, no moves received, no orders received")
LEAVING = tuple(word for words in EXITS.values() for word in words.anywhere)
OF_A_CHANGE = (*LEAVING, *JOINED.anywhere, *MISSED_MOVE.anywhere)

# What became of a power.
RESULTS = {
    "won": _words(
        "won, win, wins, winner, solo, soloed, victory, victor",
        in_cells="w, solo win, won by concession",
    ),
    "draw": _words(
        "draw, drew, draws, drawn, drawer, tie, tied, dias",
        in_notes="=1st, 1st=, =1, 1=, equal 1st, equal first",
        in_cells="d, in draw, shared win",
    ),
    "survived": _words(
        "survive, survives, survived, survival, survivor, surviving",
        in_notes="sur, surv, srv, lost",
        in_cells="s, alive",
    ),
    "out": _words(
        "eliminated, elimination, knocked out, wiped out, destroyed",
        in_notes="out, eli, elim, elm, elimin, dead",
        in_cells="o, e",
    ),
}
SHARED_WIN = _words(
    """joint win, joint winners, joint victory, shared win, shared victory, co-winners, joint first, first equal,
    share the win, share the victory, share the honours, share the honors"""
)
CONCEDED = _words("concession, concede, concedes, conceded, awarded")
DECIDED = (*RESULTS["won"].anywhere, *RESULTS["draw"].anywhere, *CONCEDED.anywhere)
# Said of a proposal that ends the game.
CARRIED = _words(
    "passes, passed, carries, carried, accepted, approved, agreed, declared, succeeds, succeeded, went through"
)
PROPOSED = _words("propose, proposes, proposed, proposal, proposals, reproposed, re-proposed, vote on, votes on")
ABANDONED = _words("abandoned, cancelled, canceled, called off, aborted, scrapped", in_cells="abandon, folded")
TIME_LIMIT = _words("time limit, time-limit, called on time, called for time, time was called")

# Talk of the play on the board, which tells nothing of who played.
PLAY = listed(
    """stab, stabs, stabbed, attack, attacks, attacked, invaded, allied, alliance, ally, allies, captured, gained,
    took, lost, held, built, build, builds, grew, reached, peaked, led, lead, opened, moved, supported, convoyed,
    retreated, bounced, dislodged, crushed, overran, stalemate, stalemated, line, army, armies, fleet, fleets, unit,
    units, center, centers, centre, centres, supply, dot, dots, home, neutral, neutrals, played, short, one, two, three,
    first, second, third, last, both, all, against, from, to, into, up, down, down to, back, while, when, its, vote,
    voted, fails, failed, rejected, defeated, finished, ended, spring, fall, winter, autumn, summer"""
)

# What makes a statement less than a fact: it did not happen, or has not yet, or is only thought of.
DENIALS = listed(
    """no, not, nor, neither, none, never, nobody, cannot, nearly, almost, fail, fails, failed, failing, reject,
    rejects, rejected, veto, vetoes, vetoed, defeated, refused, turned down, voted down"""
)
DEFEATS = listed("lost, loses, falls, fell, dies")  # of a proposal; of a player they deny nothing
SUPPOSITIONS = listed(
    """if, unless, whether, would, could, should, might, must, will, please, maybe, perhaps, probably, hope, hopes,
    hoped, bet, predict, predicts, predicted, prediction, likely, deserved, threaten, threatens, threatened, needed,
    wanted, offered, next time, next issue, next season"""
)
CONDITIONS = listed("if, unless, when, once, until, suppose, supposing, assume, assuming, say, think")  # of a sentence
UNTRUE = rf"(?i:\b{any_of(DENIALS, SUPPOSITIONS)}\b|\wn['’]t\b)"  # `hasn't`, `almost`, `if`

FOOTNOTE_SIGNS = "†‡¹²³⁴"  # that are nothing else

_KINDS = (
    *EXITS.values(),
    *RESULTS.values(),
    *(JOINED, VACANT, MISSED_MOVE, SHARED_WIN, CONCEDED, CARRIED, PROPOSED, ABANDONED, TIME_LIMIT),
)
# Single words, for telling the hobby's own from all others.
HOBBY_WORDS = frozenset(word for words in _KINDS for phrase in words.noted for word in phrase.split())
