"""The provinces of the standard map, and the ways that editors spell them."""

import re

# Each row is the usual abbreviation, the name, and other spellings.
_CENTERS = (
    "Ank Ankara|Bel Belgium|Ber Berlin|Bre Brest|Bud Budapest|Bul Bulgaria|Con Constantinople|Den Denmark"
    "|Edi Edinburgh|Gre Greece|Hol Holland|Kie Kiel|Lon London|Lvp Liverpool Lpl Lpool|Mar Marseilles Marseille Mars"
    "|Mos Moscow|Mun Munich|Nap Naples|Nwy Norway Nor Nwa|Par Paris|Por Portugal Port|Rom Rome|Rum Rumania Romania"
    "|Ser Serbia|Sev Sevastopol Sevastapol|Smy Smyrna|Spa Spain|Stp Petersburg Pete|Swe Sweden|Tri Trieste"
    "|Tun Tunis Tunisia|Ven Venice|Vie Vienna|War Warsaw"
)
# Beyond the centers, those that a unit can reach in its first move.
_WITHIN_ONE_MOVE = (
    "Adr Adriatic Ads|Alb Albania|Apu Apulia|Arm Armenia|Aeg Aegean|Bal Baltic|Bar Barents|Bla Black|Boh Bohemia"
    "|Bot Bothnia Gob Gulf|Bur Burgundy|Cly Clyde|Eng English Channel Ech Enc Cha|Fin Finland|Gal Galicia|Gas Gascony"
    "|Hel Helgoland Heligoland|Ion Ionian Ios|Lvn Livonia Lva|Mid Mao Mat Atlantic|Nrg Norwegian Nwg Nws"
    "|Nth North Nts|Pic Picardy|Pie Piedmont|Pru Prussia|Ruh Ruhr|Sil Silesia|Syr Syria|Tus Tuscany"
    "|Tyr Tyrolia Tyo Trl Tyl|Tys Tyrrhenian Tyn Tyh|Ukr Ukraine|Wal Wales|Yor Yorkshire York"
)
_OCR_SLIPS = str.maketrans("10", "lo")
_SAINT = re.compile(r"st(?<!\w..)\.? ?p(?:ete(?:rsburg)?)?(?:[ns]c)?\b")

STARTING_UNITS = {
    "Austria": {"Bud": "A", "Vie": "A", "Tri": "F"},
    "England": {"Lvp": "A", "Edi": "F", "Lon": "F"},
    "France": {"Mar": "A", "Par": "A", "Bre": "F"},
    "Germany": {"Ber": "A", "Mun": "A", "Kie": "F"},
    "Italy": {"Rom": "A", "Ven": "A", "Nap": "F"},
    "Russia": {"Mos": "A", "War": "A", "Sev": "F", "Stp": "F"},
    "Turkey": {"Con": "A", "Smy": "A", "Ank": "F"},
}


def _spellings(table: str) -> dict[str, str]:
    return {spelling.lower(): row[:3] for row in table.split("|") for spelling in row.split()}


# Keys are as `plain_spelling` gives them.
CENTER_SPELLINGS = _spellings(_CENTERS)
CENTER_NAMES = {row[:3]: row.split()[1] for row in _CENTERS.split("|")} | {"Stp": "St Petersburg"}
PROVINCE_SPELLINGS = CENTER_SPELLINGS | _spellings(_WITHIN_ONE_MOVE)


def plain_spelling(text: str) -> str:
    """Lower case, with St. Petersburg in one word."""
    return _SAINT.sub("stp", text.lower())


def province_named(word: str) -> str | None:
    return PROVINCE_SPELLINGS.get(word.translate(_OCR_SLIPS))
