"""Contact details, which never leave the source files."""

import polars as pl

REMOVED = "[removed]"


def _either(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


_MAILBOX = r"[0-9A-Za-zÀ-ɏ_][0-9A-Za-zÀ-ɏ_.+%!=/'-]*"
_HOST = r"[0-9A-Za-z][0-9A-Za-z_-]*"
_AT = r"(?i: +[\"“'‘`]{0,2}(?:at|of|-at-|_at_)[\"”'’]{0,2} +| *[(\[{<] ?(?:at|@) ?[)\]}>] *| *@ *|[-_]at[-_])"
_SPELT_DOT = r"(?i: +(?:dot|period) +| *[(\[{<] ?(?:dot|\.) ?[)\]}>] *|[-_]dot[-_]| \. )"
_DOT = _either(r"\.", _SPELT_DOT)
_COUNTRIES = "uk|us|ca|au|nz|za|ie|de|fr|nl|be|ch|at|se|no|dk|fi|is|it|es|pt|pl|cz|hu|gr|ru|il|in|jp|cn|hk|sg|br|ar|mx"
_DOMAIN = _either("(?i:com|net|org|edu|gov|mil|info|biz)", _COUNTRIES, _COUNTRIES.upper(), "eu|io|me|co|fm")
_EMAIL = _either(
    rf"{_MAILBOX}(?:{_SPELT_DOT}{_MAILBOX})?{_AT}(?:{_HOST}{_DOT})+{_DOMAIN}\b",
    rf"{_MAILBOX}@[0-9]*[A-Za-z][0-9A-Za-z_-]+(?:\.{_HOST})*",  # `@5` in a chart marks a unit short
    rf"{_MAILBOX}@(?:{_HOST}\.)+[A-Za-z]{{2,}}",
)

# Each form has a run of three digits or a dialling prefix, which no row of center counts has.
_PHONE = _either(
    r"\+\d{1,3}[ .-]?(?:\(\d{1,4}\) ?)?(?:\d{1,4}[ .-]?)?\d{3,4}[ .-]?\d{3,6}(?:[ .-]\d\d)?\b",
    r"\+\d\d[ .-]?(?:\(0\) ?)?\d{1,3}[ .-]\d{3}(?:[ .-]\d\d){2}\b",
    r"(?:\+33 ?\d(?:[ .]\d\d){4}|\b0\d(?:\.\d\d){4})\b",
    r"(?:\b1[ .-]?)?\(\d{3}\)[ -]?\d{3}[ .-]?\d{4}\b",
    r"\b(?:1[ .-])?[2-9]\d\d(?:[./-]\d{3}[ .-]| \d{3}-| [2-9]\d\d |[2-9]\d\d)\d{4}\b",
    r"(?:\(0\d{2,4}\)|\b0[1-9]\d{1,3})[ /-]?\d{3,4}[ -]?\d{3,4}\b",
    r"\b[2-9]\d\d-[02-9]\d{3}\b",  # `998-1003` is a range of lines
    r"\b(?i:(?:tele)?phone|tel|fax|mobile|cell)[.:]* *[+(]?\d[\d ()./-]{5,18}\d",
)

_WORD = r"[A-ZÀ-Þ][A-Za-zÀ-ɏ.'-]*"
_TOWN = rf"{_WORD}(?: {_WORD}){{0,2}}"
_STATES = (
    "A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]"
    "|N[CDEHJMVY]|O[HKR]|P[AR]|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]"
)
_ZIP = r"\d{5}(?:-\d{4})?"
_POSTCODE = _either(
    r"(?:[A-Z]{2}|[BEGLMNSW])[1-9][0-9A-Z]? \d[ABD-HJLNP-UW-Z]{2}\b",  # Britain
    r"[A-Z]\d[A-Z][ -]?\d[A-Z]\d\b",  # Canada
)
_TOWN_AND_CODE = _either(
    rf"\b(?:{_TOWN},? +)?(?:{_STATES}),? +{_ZIP}",
    rf"\b{_TOWN}, +{_WORD}(?: {_WORD})?,? {_ZIP}\b",
    rf"\b(?:{_TOWN},? +)?{_POSTCODE}",
)

_HOUSE = r"\b(?:(?:Flat|Apt\.?|Apartment|Unit|Suite) #?\d+[A-Za-z]?,? )?\d{1,6}[A-Za-z]?,?"
_STREET_NAME = rf"(?: (?:{_WORD}|\d+(?:st|nd|rd|th))){{1,3}}"
_STREET = _either(
    rf"{_HOUSE}{_STREET_NAME} (?i:Street|Road|Rd|Avenue|Ave|Boulevard|Blvd|Drive|Crescent|Terrace|Parkway|Pkwy"
    r"|Highway|Hwy|Gardens|Mews|Ln|Ct|Cir)\b\.?",
    rf"{_HOUSE}(?: [a-z]+){{1,2}} (?:street|road|avenue)\b",
    r"\b(?:(?i:P\.? ?O\.? ?Box|Post Office Box|Postfach|Postbus)|Box|BOX|POB) #?\d+[A-Z]?\b",
    rf"\b\d{{1,4}},? (?i:rue|avenue|boulevard|chemin) (?:(?:de|du|des|la) )*{_TOWN}",
    r"\b[A-Z][a-zäöü]+(?:stra(?:ss|ß)e|str\.|straat|weg|gatan|vägen|vej) \d{1,4}[a-z]?\b",
)
# These are also surnames, `Dr` is a drop and `St` a saint, so what follows decides.
_PERHAPS_STREET = rf"{_HOUSE}{_STREET_NAME} (?i:St|Dr|Lane|Way|Court|Close|Place|Pl|Circle|Square|Grove|Trail|Row)\b\.?"
_REST_OF_ADDRESS = _either(
    rf", +\d{{4,5}} {_TOWN}",
    rf"(?:,? +(?:{_WORD}|#?\d{{1,4}}[A-Z]?|#[A-Z])){{0,7}},? +(?:{_ZIP}|{_POSTCODE})",
    rf",? +(?:#|Apt\.? ?)[0-9A-Z]+(?:, +{_TOWN})?",
    rf", +{_TOWN}",
)
_POSTAL = _either(
    rf"{_either(_STREET, _PERHAPS_STREET)}{_REST_OF_ADDRESS}",
    _STREET,
    rf"{_PERHAPS_STREET}(?P<end> *(?m:$)|[,;)\r]| [a-z(])",
    rf"{_HOUSE}{_STREET_NAME} St\.?(?P<no_saint> [^JP]| J[^o]| P[a-df-z])",
    _TOWN_AND_CODE,
)

# ASCII digits and word boundaries keep the search on the regex engine's fast path.
_CONTACT = _either(_EMAIL, _PHONE, _POSTAL).replace(r"\b", r"(?-u:\b)").replace(r"\d", "[0-9]")


def without_contacts(text: pl.Expr) -> pl.Expr:
    """The text with `[removed]` for each e-mail address, phone number and postal address. Lines stay lines."""
    return text.str.replace_all(_CONTACT, REMOVED + "${end}${no_saint}")


def text_without_contacts(text: str) -> str:
    """`without_contacts` for one text. For many, a column is much faster."""
    return str(pl.select(without_contacts(pl.lit(text))).item())
