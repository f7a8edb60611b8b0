"""The words that any game report may use. They tell nothing about anybody, so an excerpt may show them."""

from dragonsteeth.hobby import vocabulary
from dragonsteeth.hobby.powers import POWER_SPELLINGS
from dragonsteeth.hobby.provinces import PROVINCE_SPELLINGS

# Beyond those from which the readers take their facts.
_OF_REPORTS = """
    spring summer fall autumn winter season seasons year years game games endgame end ended ends over final report
    diplomacy standard variant gunboat boardman miller number gm zine round board postal face press
    player players starter nmrs nmred nbr nrr way share shared vote votes pass fail fails failed
    supply center centers centre centres sc scs chart count counts total totals neutrals home
    has have even build builds bld remove removes rem removal disband disbands gain gains lose loses plays short
    army fleet unit units hold holds h s c support supports convoy convoys move moves retreat retreats dislodged otb
    order orders unordered nc ec coast sea ocean south east west eastern western mediterranean med eas wes nao iri
    irish ska skagerrak lyon gol lyo naf africa st ratings rating rank score points poll best place
    one two three four five six seven
"""
# These say nothing alone, and are shown only among other words.
_CONNECTIVES = "a after and as at before by for from in is no not of on the then to until was with"
CONNECTIVES = frozenset(_CONNECTIVES.split())
HOBBY_WORDS = frozenset(
    {*_OF_REPORTS.split(), *vocabulary.HOBBY_WORDS, *POWER_SPELLINGS, *PROVINCE_SPELLINGS} - {"removed"}
)  # which stands for a contact detail
