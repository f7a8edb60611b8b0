"""The fields of the custodian's forms. What is typed stays, through links and switches, until it is saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from dragonsteeth.errors import UserError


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
        st.text_input(
            label,
            self._current(field, initial),
            placeholder=example,
            max_chars=300,
            live="500ms" if self.live else False,
            autocomplete="off",
            **self._shared(field, width, labelled),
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
        """`blank` is the caption of no choice."""
        current = self._current(field, initial)
        offered = list(dict.fromkeys(["", *options, initial, current]))
        nothing = f"({blank})" if blank else "–"
        st.selectbox(
            label, offered, offered.index(current), lambda one: one or nothing, **self._shared(field, width, labelled)
        )
        return self.value(field)

    def reason(self, example: str = "") -> None:
        self.text("reason", "Reason, for the record", example, 420)

    def needed(self, field: str, otherwise: str) -> str:
        if not self.value(field):
            raise UserError(otherwise)
        return self.value(field)

    def clear(self) -> None:
        """Back to how the fields began. They keep their keys, so the browser keeps the cursor. For a callback."""
        st.session_state.update(self._initials())

    def _shared(self, field: str, width: int, labelled: bool) -> dict[str, Any]:
        visibility = "visible" if labelled else "collapsed"
        return {"key": self.key(field), "width": width, "label_visibility": visibility, "persist_state": "session"}

    def _current(self, field: str, initial: str) -> str:
        """A field follows the fact that it shows, when that changes.

        What it holds is also its default: a browser that missed one run would otherwise draw it anew, and empty.
        """
        key, initials = self.key(field), self._initials()
        if initial != initials.get(key, ""):
            st.session_state[key] = initial
        initials[key] = initial
        return str(st.session_state.get(key, initial))

    def _initials(self) -> dict[str, str]:
        initials: dict[str, str] = st.session_state.setdefault(f"initials of {self.name}", {})
        return initials
