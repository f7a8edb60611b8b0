"""Files as the services write them. All people and games are fictional."""

import json

from tests.ledgers import PLAYERS

STARTED = "2025-04-12T16:07:03.303Z"
COUNTS = [12, 10, 6, 3, 2, 1, 0]
DIPTV_POWERS = ["Austria-Hungary", *list(PLAYERS)[1:]]
DBN_PHASES = [
    {"Phase": 19011, "CenterCounts": dict.fromkeys(PLAYERS, 3)},
    {"Phase": 19013, "CenterCounts": dict.fromkeys(PLAYERS, 4)},
    {"Phase": 19031, "SupplyCenters": {"Austria": ["Vie", "Bud"], "England": ["Lon"]} | {"France": ["Paris"]}},
    {"Phase": 19051, "Status": "GameEnded"},
]


def diptv_board(names, counts=COUNTS, started=STARTED, draw=None):
    """Each player's WDR id is their seat's number. A count of None leaves the game running."""
    players = {
        power: {"name": name, "location": "Upper Bogton", "wdr_id": seat + 1, "elimination_year": None}
        for seat, (power, name) in enumerate(zip(DIPTV_POWERS, names, strict=True))
    }
    for player, count in zip(players.values(), counts, strict=True):
        if count is not None:
            player |= {"score": 10.0 * count, "final_scs": count, "elimination_year": None if count else 1907}
    return {"sandbox": "", "started": started, "players": players, "draw": draw}


def diptv_tournament(boards, name="FenCon", results=(), **layout):
    rounds = {"1": {"scoring_system": "World Classic", "games": boards}}
    return json.dumps({"name": name, "year": 2025, "wdr_id": None, "rounds": rounds, "results": results}, **layout)


def diptv_game(chart, started=STARTED, finished=True, owners=None):
    years = {year: dict(zip(DIPTV_POWERS, counts, strict=True)) for year, counts in chart.items()}
    stated = {"round_number": 1, "started_at": started, "is_finished": finished, "final-year": max(chart)}
    return json.dumps(stated | {"draw": None, "sc_chart": years, "sc_owners": owners or {}})


def dbn_game(label, counts=COUNTS, **facts):
    results = {
        power: {
            "CenterCount": count,
            "InGameAtEnd": str(count > 0).lower(),
            "YearOfElimination": None if count else 1904,
        }
        for power, count in zip(PLAYERS, counts, strict=True)
    }
    stated = {"Competition": "Fen League", "GameLabel": label, "DatePlayed": "2025-05-03", "Modality": "Online"}
    return stated | {"Players": PLAYERS, "ResultSummary": results} | facts


def jdpr_game(game_id, seats, variant="Standard.", weight=1):
    """Each seat is an id, a name, a power's number, the part of the game played, and points."""
    rows = [
        f"{who:06} {name:27} {power} {game_id[:13]:13} 1   {part} 1     {points} 1000.00 1000.00   0 {weight} {variant}"
        for who, name, power, part, points in seats
    ]
    return "\n".join([f"Game: {game_id:24} Average Player Strength: 1000.00 1.000", *rows, ""])
