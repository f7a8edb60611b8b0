"""Fictional final boards, as ledger rows."""

from tests.ledgers import PLAYERS


def board(game_id, counts, final_year=1908, results=None, players=None, **facts):
    """`counts` gives each power's centers or, for one eliminated, its year out. The survivors draw by default."""
    ledger = []
    for seat, (power, count) in enumerate(zip(PLAYERS, counts, strict=True)):
        centers = count if count < 1900 else 0
        row = {"game": game_id, "power": power, "player": (players or list(PLAYERS.values()))[seat]}
        row |= {"result": results[seat] if results else "draw" if centers else "out", "ended": "1990-06-30"}
        row |= {"centers": centers, "eliminated": count if count > 1900 else "", "final_year": final_year}
        ledger.append(row | facts)
    return ledger
