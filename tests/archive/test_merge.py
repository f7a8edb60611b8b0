from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ledgers import PLAYERS, SOLO, Built, game, leaves

STRANGERS = {power: [f"Other {name.split()[1]}son"] for power, name in PLAYERS.items()}
LEDGER = [
    *game("1990A", players=leaves("Italy", "S1903", "resigned")),
    *game("1990B", years=9, results={"France": "draw", "Russia": "draw"}),
    *game("Tuesday", players=leaves("Russia", "F1901", "dropped")),
]
RESULTS = {
    "games": "game_id, ending, final_year, ended_on, rated",
    **dict.fromkeys(("positions", "tenures", "center_counts", "game_points"), "* EXCLUDE (source, line)"),
    **dict.fromkeys(("criteria", "player_ratings", "country_ratings", "people"), "*"),
}


def results(built):
    return {table: built.tuples(f"SELECT {columns} FROM {table} ORDER BY ALL") for table, columns in RESULTS.items()}


def test_the_order_splitting_and_repeating_of_files_change_nothing(tmp_path_factory):
    whole = results(Built(tmp_path_factory.mktemp("whole"), {"ledger.csv": LEDGER}))
    positions = list(dict.fromkeys((row["game"], row["power"]) for row in LEDGER))

    @settings(max_examples=6)
    @given(st.permutations(["a", "b", "c"]), st.lists(st.integers(0, 2), min_size=21, max_size=21), st.booleans())
    def check(names, homes, twice):
        files = {"again.csv": LEDGER} if twice else {}
        for row in LEDGER:
            files.setdefault(f"{names[homes[positions.index((row['game'], row['power']))]]}.csv", []).append(row)
        assert results(Built(tmp_path_factory.mktemp("split"), files)) == whole

    check()


def test_a_chain_of_players_may_go_on_in_another_file(tmp_path):
    rows = game("1990A", players=leaves("Russia", "F1901", "dropped", {"player": "Sam Stand", "joined": "F1901"}))
    cut = next(n for n, row in enumerate(rows) if row["player"] == "Sam Stand")
    built = Built(tmp_path, {"b.csv": rows[:cut], "a.csv": rows[cut:]})
    assert (built.points("1990A")["Rex Rudd"], built.points("1990A")["Sam Stand"]) == (-8, 52)


def test_one_number_with_other_players_stays_two_games(tmp_path):
    built = Built(tmp_path, {"a.csv": game("1997ZA", players=STRANGERS, ended="1999"), "b.csv": game("1997-za")})
    assert built.tuples("SELECT game_id, source FROM games ORDER BY 1") == [("1997ZA", "b.csv"), ("1997ZA-2", "a.csv")]
    assert "They stay two" in built.messages("1997ZA-2")


def test_ledgers_that_disagree_hold_the_game_and_are_both_cited(tmp_path):
    other = SOLO | {"Italy": [*SOLO["Italy"][:-1], 5], "France": [*SOLO["France"][:-1], 6]}
    built = Built(tmp_path, {"a.csv": game("1990A"), "b.csv": game("1990A", other)})
    assert not built.game("1990A")["rated"]
    assert "Italy's count for 1910: b.csv line 6 has 5, but a.csv line 6 has 6" in built.messages("1990A")


def test_a_finish_outdates_a_report_of_the_running_game(tmp_path):
    running = game("1990A", years=2, results=dict.fromkeys(SOLO, ""), ending="running", ended="")
    built = Built(tmp_path, {"a.csv": running, "b.csv": game("1990A", players=leaves("Italy", "S1905", "dropped"))})
    assert built.points("1990A")["Ida Inch"] == -6
    assert built.messages("1990A") == ""


def test_a_record_of_the_finish_alone_is_rated(tmp_path):
    rows = [
        {key: value for key, value in row.items() if type(key) is str}
        | {"centers": chart[-1], "final_year": 1910, "eliminated": "" if chart[-1] else 1900 + len(chart)}
        for row, chart in zip(game("finish"), SOLO.values(), strict=True)
    ]
    built = Built(tmp_path, {"a.csv": rows, "b.csv": game("1990A")})
    assert built.points("finish") == built.points("1990A") != {}


def test_a_lesser_source_does_not_override_what_the_ledger_charts(tmp_path):
    fates = {"Austria": " (out 1906)", "England": " (out 1905)", "Germany": " (out 1907)", "Russia": " (won 1911)"}
    longer = {power: [*chart, chart[-1]] if chart[-1] else chart for power, chart in SOLO.items()}
    longer |= {"Russia": [*SOLO["Russia"][:-1], 17, 18], "Italy": [*SOLO["Italy"][:-1], 7, 6]}
    longer |= {"Austria": [4, 3, 1, 1, 1, 0], "Turkey": [4, 5, 5, 5, 5, 6, 6, 6, 5, 5, 5]}
    chart = [f"{power} " + " ".join(map(str, counts)) for power, counts in longer.items()]
    players = [f"{power}: {name}{fates.get(power, '')}" for power, name in PLAYERS.items()]
    report = "\n".join(["End-game report 1990A", "01 02 03 04 05 06 07 08 09 10 11", *chart, "", *players])
    built = Built(tmp_path, {"a.txt": report, "b.csv": game("1990A"), "c.csv": game("1990B")})
    assert built.points("1990A") == built.points("1990B")
    assert built.game("1990A")["final_year"] == 1910
    assert "disagree on Austria's year of elimination" in built.messages("1990A")


def test_a_player_first_seen_in_mid_game_replaced_nobody(tmp_path):
    seen_late = {"Italy": ["", {"player": "Ida Inch", "joined": "S1905"}]}
    built = Built(tmp_path, {"a.csv": game("1990A", players=seen_late)})
    chain = built.tuples("SELECT role, exit_reason FROM tenures WHERE power = 'Italy' ORDER BY seq")
    assert chain == [("starter", None), ("first known", None)]
    assert built.game("1990A")["unrated_because"] == "Italy's starter is unknown"
