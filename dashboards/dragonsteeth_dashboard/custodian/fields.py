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
        self._start(field, initial, blank="")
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
        self._start(field, initial or None, blank=None)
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
        """The fields keep their keys, so that the browser keeps the cursor. Call it from a callback."""
        for key, blank in self._blanks().items():
            st.session_state[key] = blank
        self._initials().clear()

    def _start(self, field: str, initial: str | None, blank: str | None) -> None:
        """A field follows the fact that it shows, when that changes."""
        key = self.key(field)
        self._blanks()[key] = blank
        if initial != self._initials().get(key, blank):
            st.session_state[key] = initial
        self._initials()[key] = initial

    def _blanks(self) -> dict[str, str | None]:
        return st.session_state.setdefault(f"blanks of {self.name}", {})  # type: ignore[no-any-return]

    def _initials(self) -> dict[str, str | None]:
        return st.session_state.setdefault(f"initials of {self.name}", {})  # type: ignore[no-any-return]
