"""Who owns each center of the standard map after a Fall, as one letter a center."""

from collections.abc import Mapping

from dragonsteeth.hobby.powers import POWERS

# In the order of njudge's grid, from which most ownership comes.
CENTERS = (
    *("Ven", "Rom", "Nap", "Tun", "Edi", "Lon", "Lvp", "Bre", "Par", "Mar", "Por", "Spa", "Bel", "Hol", "Mun", "Kie"),
    *("Ber", "Den", "Swe", "Nwy", "Stp", "War", "Mos", "Sev", "Con", "Ank", "Smy", "Bul", "Rum", "Gre", "Ser", "Bud"),
    *("Vie", "Tri"),
)
NEUTRAL, UNKNOWN = ".", "?"


def owner_letters(owners: Mapping[str, str | None]) -> str:
    """From each center's power, or None for a neutral one. A center that is left out is unknown."""
    letters = {power: power[0] for power in POWERS} | {None: NEUTRAL}
    return "".join(letters.get(owners.get(center, UNKNOWN), UNKNOWN) for center in CENTERS)
