"""The register of zines: their titles, and the numbers and dates of their issues."""

import streamlit as st

from dragonsteeth.decisions.zines import ZineCorrection, add_zine_correction
from dragonsteeth.queries import registers
from dragonsteeth.warehouse.connection import Connection
from dragonsteeth.warehouse.real_names import real_text
from dragonsteeth_dashboard.custodian.deeds import Deed, attempt
from dragonsteeth_dashboard.custodian.fields import Form
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts.columns import ZINE, number, text, words
from dragonsteeth_dashboard.parts.controls import filters
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.store import answer

_FORM = Form("zines")
_FEW = 20


def draw_form() -> None:
    _FORM.reason("Optional")
    with filters():
        _FORM.pick("zine", "Zine", [row["zine"] for row in answer(registers.zines)], "pick one", width=300)
        _FORM.text("zine title", "Its right title", "", 240)
        _FORM.text("subzine_of", "It is a subzine of", "", 240)
        st.button("Correct the zine", key="zine", on_click=_correct, args=("zine", "subzine_of"))
    with filters():
        _FORM.pick("source", "File", [row["source"] for row in answer(registers.files)], "pick one", width=300)
        _FORM.text("source title", "It is an issue of", "", 240)
        _FORM.text("issue", "Number", "252.5", 100)
        _FORM.text("issued", "Dated", "1993-01", 124)
        st.button("Correct the issue", key="issue", on_click=_correct, args=("source", "issue", "issued"))


def show_register() -> None:
    columns = [ZINE, number("Issues", "issues"), text("Subzine of", "subzine_of"), words("Also read as", "aliases")]
    table("Zines", answer(registers.zines), columns, "No file has been read as an issue of a zine.", most=_FEW)
    zine = _FORM.value("zine")
    files = [row for row in answer(registers.files) if zine in ("", row["zine"])]
    table("Files", files, [text("File", "source"), ZINE, text("Issue", "issue"), text("Dated", "issued")], most=_FEW)


def _correct(subject: str, *facts: str) -> None:
    def work(_: Connection) -> Deed:
        picked = _FORM.needed(subject, f"Pick a {'zine' if subject == 'zine' else 'file'} first.")
        typed = {fact: _FORM.value(fact) for fact in (*facts, "reason")} | {"title": _FORM.value(f"{subject} title")}
        stated = {subject: real_text(workspace(), picked)} | {k: v for k, v in typed.items() if v}
        correction = ZineCorrection()._replace(**stated)  # type: ignore[arg-type]
        add_zine_correction(workspace(), correction)
        return Deed(f"Corrected {correction}.")

    if attempt(work):
        _FORM.clear()
