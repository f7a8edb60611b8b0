"""What the custodian's pages share. `app.py` offers them only where writing is allowed."""

import streamlit as st

from dragonsteeth.review.rebuild import refresh
from dragonsteeth_dashboard import store
from dragonsteeth_dashboard.launch import workspace
from dragonsteeth_dashboard.parts.layout import notice


def bring_up_to_date() -> None:
    """Builds if a file or a decision has changed, as the commands do."""
    store.release()
    with st.spinner("Bringing the warehouse up to date"):
        refresh(workspace()).close()


def report_last_deed() -> None:
    if deed := st.session_state.pop("deed", None):
        notice(deed)
