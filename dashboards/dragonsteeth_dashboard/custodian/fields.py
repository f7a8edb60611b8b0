"""The fields of the custodian's forms. What is typed stays, through links and switches, until it is saved."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st


@dataclass(frozen=True)
class Form:
    """Callbacks read a form with `value`, which has even the last letter typed before a click."""

    name: str
    live: bool = False  # whether the page answers while a field is being typed in

    def key(self, field: str) -> str:
        return f"{self.name}/{field}"

    def value(self, field: str, initial: str = "") -> str:
        return str(st.session_state.get(self.key(field), initial) or "").strip()

    def text(
        self, field: str, label: str, example: str = "", width: int = 200, labelled: bool = True, initial: str = ""
    ) -> str:
        self._start(field, initial)
        st.text_input(
            label,
            key=self.key(field),
            placeholder=example,
            max_chars=300,
            live="500ms" if self.live else False,
            width=width,
            label_visibility="visible" if labelled else "collapsed",
            autocomplete="off",
            persist_state="session",
        )
        return self.value(field)

    def pick(
        self,
        field: str,
        label: str,
        options: Sequence[str],
        blank: str = "",
        labelled: bool = True,
        initial: str = "",
        width: int = 150,
    ) -> str:
        self._start(field, initial or None)
        st.selectbox(
            label,
            list(dict.fromkeys([*options, *filter(None, [initial])])),
            index=None,
            key=self.key(field),
            placeholder=blank,
            width=width,
            label_visibility="visible" if labelled else "collapsed",
            persist_state="session",
        )
        return self.value(field)

    def clear(self) -> None:
        """Back to how the fields began. They keep their keys, so the browser keeps the cursor. For a callback."""
        st.session_state.update(self._initials())

    def _start(self, field: str, initial: str | None) -> None:
        """A field follows the fact that it shows, when that changes."""
        key, initials = self.key(field), self._initials()
        if (initial or None) != (initials.get(key) or None):
            st.session_state[key] = initial
        initials[key] = initial

    def _initials(self) -> dict[str, str | None]:
        initials: dict[str, str | None] = st.session_state.setdefault(f"initials of {self.name}", {})
        return initials
