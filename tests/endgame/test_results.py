"""Sentences that tell of a game's end, and ones that only seem to. The people are fictional."""

import pytest

from dragonsteeth.readers.zines.results import results_told

PLAYERS = {
    "Austria": ["Ada Brill"],
    "England": ["Drew Lind"],
    "France": ["Cleo Marsh", "Will Hart"],
    "Germany": ["Gus Harrow"],
    "Italy": ["Jolley"],
    "Russia": ["Kip Lunt"],
    "Turkey": ["Mona Nye"],
}
TOLD = {
    "draw ET": [
        "E/T DRAW",
        "Result: Draw (ET) W07",
        "Outcome: 2-way draw (E, T).",
        "England drew with Turkey in 1907.",
        "The game ended in an Anglo-Turkish draw.",
        "ENGLAND AND TURKEY HAVE AGREED TO A DRAW.",
        "England and Turkey draw, Germany third, Russia fourth and Austria fifth.",
        "Congratulations to Drew Lind and Mona Nye on their two-way draw",
        "DREW LIND (ENGLAND) AND MONA NYE (TURKEY) SHARE TWO-WAY DRAW",
        "1) Everyone left voted for the E/T Two Way Draw, and so it finishes!",
        "Game over in two way draw between England and Turkey.",
        "THE ET DRAW PASSES - GAME OVER - SEND IN END GAME STATEMENTS!",
        "THE GAME IS OVER - ET DRAW AGREED TO BY ALL PARTIES",
        "SHUT IT DOWN, AN ENGLAND/TURKEY DRAW IS DECLARED",
        "Draw proposal: ET draw passes (4 to 0).",
        "The concession to Russia failed, but the E/T draw passed!",
        "The draw proposed last time (England, Turkey) has been accepted by all, so these are the last moves.",
        "Messrs Lind and Nye agreed to share the honours.",
        "1975CD (Liaisons, GM Horace Vane) Drawn E/T, F07",
        "Glass Onion has ended in a draw between Eng1and & Turkey.",
    ],
    "draw FG": ["Draw: FRA, GER"],
    "draw EG": ["ENG/GER draw"],
    "draw EGR": ["GER draw"],
    "solo G": ["GER wins"],
    "solo F": [
        "Will Hart wins as France.",
        "WILL HART WINS THE GAME AS FRANCE!!! CONGRATULATIONS!!!",
        "FRANCE WON, WELL DONE WILL HART!",
        "GAME ENDS - FRANCE WINS - CONGRATULATIONS WILL!!",
        "Winner: FRANCE - Will Hart, 18 centers",
        "After eight game years, Will Hart has won 1966K for France.",
        "The Otter game (1989AM) is over, and France wins!",
    ],
    "solo I": ["INES JOLLEY NARROWLY PIPS KIP LUNT TO WIN!!!"],
    "concession R": [
        "The other survivors conceded the game to Russia after Fall 1906.",
        "The Russian concession passed, 4-0.",
        "By unanimous vote the game is awarded to Russia.",
        "Won by Kip Lunt (Russia) by concession, Fall 1906.",
    ],
    "abandoned ": ["CALLED OFF BY COMMON CONSENT - NO RESULT", "The game was abandoned when the zine folded."],
}
NO_RESULT = [
    "The E/R draw hasn't passed.",
    "The E/R draw nearly passed.",
    "Russia almost won.",
    "The E/R draw barely missed being agreed.",
    "The E/R draw is dead.",
    "The E/R draw passed away quietly.",
    "The E/R draw passes in my dreams.",
    "E/R draw - 3 yes, 1 no",
    "Russia to win.",
    "Russia for the win!",
    "Russia wins Sweden.",
    "Russia wins 2 centers.",
    "Russia wins, says Bob.",
    "Russia wins?",
    "Reportedly Lunt wins.",
    "Russia concedes.",
    "England and Russia voted for the draw.",
    "England and Russia accept the draw.",
    "Vote for the E/R draw!",
    "An E/R draw is proposed.",
    "Proposals:\nE/R draw\nConcession to Russia",
    "If all vote yes, and the E/R draw passes, we stop.",
    "Once the E/R draw is agreed, we stop.",
    "The game ends in a draw between England, Russia, Tukrye.",
    "Tukrye, England and Russia have agreed a draw.",
    "A draw of all survivors except Italy is agreed.",
    "There is no time limit.",
]


@pytest.mark.parametrize(("expected", "sentence"), [(told, sentence) for told in TOLD for sentence in TOLD[told]])
def test_a_result_is_read(expected, sentence):
    outcome = results_told(sentence, PLAYERS)[0]
    assert outcome.understood
    assert f"{outcome.ending} {''.join(sorted(power[0] for power in outcome.powers))}" == expected


@pytest.mark.parametrize("sentence", NO_RESULT)
def test_no_result_comes_from_a_clause_that_is_not_wholly_understood(sentence):
    assert [outcome for outcome in results_told(sentence, PLAYERS) if outcome.understood] == []


def test_the_powers_of_a_variant_are_those_of_its_players():
    players = {"Holland": [], "Japan": [], "Russia": [], "New Spain": ["Ada Brill"]}
    assert results_told("The HJR draw proposal passes!", players)[0].powers == {"Holland", "Japan", "Russia"}
    assert results_told("Ada Brill wins!", players)[0].powers == {"New Spain"}
