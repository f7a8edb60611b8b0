"""Choices that live in the page's address, so that every view can be linked to."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from zlib import crc32

import streamlit as st
from markupsafe import Markup

from dragonsteeth.errors import UserError
from dragonsteeth.queries.search import NotFoundError
from dragonsteeth.warehouse.connection import Connection
from dragonsteeth_dashboard.parts.layout import note, notice
from dragonsteeth_dashboard.parts.markup import href, joined, link
from dragonsteeth_dashboard.store import answer

PAGE = "page"
ANY = "any"


def asked(name: str) -> str | None:
    return st.query_params.get(name, "").strip() or None


def here(**changes: object) -> str:
    """This address with some values changed. Any change but a turn of the page starts again at the first page."""
    return href(st.session_state["screen"], **st.query_params.to_dict() | {PAGE: None} | changes)


@contextmanager
def filters() -> Iterator[None]:
    """A row of choices, and under it a word on any that had to give way."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        yield
    if given_way := st.session_state["given_way"]:
        note(" ".join(given_way))
        given_way.clear()


def choose(
    label: str,
    name: str,
    options: Iterable[str],
    default: str | None = None,
    width: int = 165,
    resets: str = PAGE,
    depends: bool = False,
) -> str:
    """A drop-down list. `options` may map each value to its caption; `resets` names what a change makes void.

    Where the options depend on other choices, a value that they rule out gives way, and is kept for when it fits again.
    """
    captions = _captioned(options)
    if depends and (wanted := asked(name)) and wanted not in captions:
        value = default or next(iter(captions))
        st.session_state["given_way"].append(f"There is no {label.lower()} '{wanted}' with these choices.")
    else:
        value = _valid(label, name, captions, default)
    # Another value or caption makes a new widget. The browser would keep showing the old one's, whatever the address.
    key = f"{name}={value}/{crc32(captions[value].encode())}"

    def remember() -> None:
        # What was only a default is a choice too, once it has been seen.
        kept = st.session_state["chosen"] | st.query_params.to_dict() | {name: st.session_state[key]}
        st.query_params.from_dict({k: v for k, v in kept.items() if k not in (PAGE, *resets.split())})

    if value != ANY and depends:
        st.session_state["chosen"][name] = value
    st.selectbox(
        label, captions, list(captions).index(value), captions.__getitem__, key, on_change=remember, width=width
    )
    return value


def narrow(
    label: str, name: str, options: Iterable[str], width: int = 165, resets: str = PAGE, depends: bool = False
) -> str | None:
    """A drop-down list that starts at `any`, which gives None."""
    captions = _captioned(options)
    value = choose(label, name, {ANY: ANY} | captions, None, width, resets, depends)
    return None if value == ANY else value


def slide(label: str, name: str, captions: Mapping[str, str], about: str) -> str:
    """A slider that starts at its last value. One about something else is another widget."""
    value = wanted if (wanted := asked(name)) in captions else list(captions)[-1]
    key = f"{name}/{about}"
    st.session_state[key] = value

    def remember() -> None:
        st.query_params[name] = st.session_state[key]

    return str(st.select_slider(label, list(captions), None, captions.__getitem__, key, on_change=remember))


def search_box(label: str, name: str, placeholder: str) -> str:
    """No two pages may share a `name`: on leaving a page, Streamlit strikes that page's names from the address."""
    typed = st.text_input(
        label,
        key=name,
        type="search",
        placeholder=placeholder,
        max_chars=100,
        live=True,
        bind="query-params",
        on_change=_back_to_first_page,
    )
    return typed.strip()


def tabs(captions: Mapping[str, str]) -> str:
    """Links to the views of a page, of which only the chosen one is worked out."""
    view = _valid("View", "view", captions, None)
    st.html(navigation({caption: here(view=value) for value, caption in captions.items()}, captions[view], "tabs"))
    return view


def navigation(addresses: Mapping[str, str], current: str | None, style: str = "") -> Markup:
    anchor = Markup('<a href="{}" aria-current="{}">{}</a>')
    links = (anchor.format(to, "page" if label == current else "false", label) for label, to in addresses.items())
    return Markup('<nav class="{}">{}</nav>').format(style, Markup().join(links))


def whole_number(name: str, default: int) -> int:
    value = asked(name) or str(default)
    if not (value.isdecimal() and 0 < len(value) < 8 and int(value) > 0):
        raise UserError(f"The {name} in this address should be a number from 1, not '{value}'.")
    return int(value)


def _captioned(options: Iterable[str]) -> dict[str, str]:
    return dict(options) if isinstance(options, Mapping) else {option: option for option in options}


def _back_to_first_page() -> None:
    st.query_params.pop(PAGE, None)


def _valid(label: str, name: str, captions: Mapping[str, str], default: str | None) -> str:
    """Streamlit would answer an unknown value with the first option, and so show something that was not asked for."""
    value = asked(name) or default or next(iter(captions))
    if value not in captions:
        choices = ", ".join(list(captions)[:12]) + (", …" if len(captions) > 12 else "")
        raise UserError(f"There is no {label.lower()} '{value}' here. The choices are: {choices}.")
    return value


def named(find: Callable[[Connection, str], str], page: str) -> str:
    """The id of the player or game that the address names. If it names none, the page ends with suggestions."""
    try:
        return answer(find, asked("id") or "")
    except NotFoundError as error:
        close = joined((link(row["label"], page, id=row["key"]) for row in error.close), " or ")
        cause = error.cause if asked("id") else f"This address names no {page}."
        notice(joined([cause, close and Markup("Did you mean {}?").format(close), link("Search.", "")], " "))
        st.stop()
