"""Opening the dashboard's addresses with AppTest, and reading what a page says."""

import sys
from pathlib import Path
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

from selectolax.lexbor import LexborHTMLParser
from streamlit import config
from streamlit.testing.v1 import AppTest

import dragonsteeth_dashboard

APP = Path(dragonsteeth_dashboard.__file__).with_name("app.py")
# It reads every installed package's metadata, which takes longer than a page does.
COMPONENT_SEARCH = "streamlit.components.v2.component_manager.BidiComponentManager.discover_and_register_components"


class Visit:
    def __init__(self, data, address="", custodian=False, listening="127.0.0.1"):
        self.arguments = ["app.py", f"--data={data}", *(["--custodian"] if custodian else [])]
        self.listening = listening
        self.app = AppTest.from_file(APP, default_timeout=120)
        self.open(address)

    def open(self, address):
        parts = urlsplit(address)
        self.app.switch_page(f"screens/{parts.path.removeprefix('./') or 'home'}.py")
        self.app.query_params = dict(parse_qsl(parts.query))
        return self.run()

    def run(self):
        config.set_option("server.address", self.listening)
        config.set_option("runner.magicEnabled", False)
        with patch.object(sys, "argv", self.arguments), patch(COMPONENT_SEARCH):
            self.app.run()
        assert not self.app.exception, [(error.message, error.stack_trace) for error in self.app.exception]
        self.page = LexborHTMLParser("".join(element.proto.body for element in self.app.main.get("html")))
        self.page.strip_tags(["script", "style"])
        return self

    def texts(self, selector):
        return [" ".join(node.text().split()) for node in self.page.css(selector)]

    @property
    def text(self):
        return " ".join(self.page.text(separator=" ").split())

    @property
    def links(self):
        return [node.attributes["href"] for node in self.page.css("a")]

    def table(self, title):
        """The rows under the first heading that starts so, as dicts of what the cells say."""
        nodes = self.page.css("h2, table")
        table = nodes[[node.tag == "h2" and node.text().startswith(title) for node in nodes].index(True) + 1]
        headings = [cell.text() for cell in table.css("thead th")]
        cells = ([cell.text() for cell in row.css("td")] for row in table.css("tbody tr:not(.group)"))
        return [dict(zip(headings, row, strict=True)) for row in cells]
