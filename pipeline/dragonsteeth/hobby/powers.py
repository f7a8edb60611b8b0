"""The seven powers and the facts of the standard map."""

from dragonsteeth.hobby.vocabulary import any_of

HOME_CENTERS = {"Austria": 3, "England": 3, "France": 3, "Germany": 3, "Italy": 3, "Russia": 4, "Turkey": 3}
POWERS = tuple(HOME_CENTERS)
CENTERS_ON_BOARD = 34
CENTERS_TO_WIN = 18
FIRST_YEAR = 1901
STANDARD = "standard"
UNNAMED_POWER = "Power "  # and a number, where a source only numbers the powers of another map

_OTHER_NAMES = {
    "Austria": ("austria-hungary", "austria hungary", "austria/hungary", "austro-hungary", "a-h", "ah", "austrian"),
    "England": ("britain", "great britain", "uk", "united kingdom", "english", "british"),
    "France": ("french", "fr"),
    "Germany": ("german",),
    "Italy": ("italian", "it"),
    "Russia": ("russian",),
    "Turkey": ("ottoman empire", "ottoman", "ottomans", "turkish", "turk"),
}

# Keys are lower case.
POWER_SPELLINGS = {
    spelling: power
    for power in POWERS
    for spelling in (power.lower(), power[:3].lower(), power[0].lower(), *_OTHER_NAMES[power])
}

# As in `an Anglo-Turkish draw`.
POWER_STEMS = dict(zip(("austro", "anglo", "franco", "germano", "italo", "russo", "turco"), POWERS, strict=True))
INITIALS = "".join(power[0] for power in POWERS)

# Patterns, for Python and polars alike.
INITIAL = f"[{INITIALS}]"
POWER = rf"(?i:austria[- /]hungary|{'|'.join(POWERS)})"  # `France`, `AUSTRIA-HUNGARY`
SHORT_POWER = any_of(spelled for power in POWERS for spelled in (power[:3], power[:3].upper()))  # `Fra`, `FRA`
