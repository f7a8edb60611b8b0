"""The site as a club hosts it: behind nginx, under a path, in real Chromium. Everything listens on loopback."""

import os
import re
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.dashboard.served import PATIENCE, chromium, free_port, listening, served

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
pytestmark = pytest.mark.skipif(not (NGINX and shutil.which("chromium")), reason="nginx or chromium is missing")

# The location is the one in docs/dashboard.md.
CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    server {{
        listen 127.0.0.1:{port};
        location /club/ {{
            proxy_pass http://{upstream};
            proxy_http_version 1.1;
            proxy_set_header Host $http_host;
            proxy_set_header X-Forwarded-For $remote_addr;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection upgrade;
        }}
    }}
}}
"""


@pytest.fixture(scope="module")
def site(club, tmp_path_factory):
    """Started with --custodian, as it never should be behind a proxy."""
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    data = shutil.copytree(club.workspace.root, folder / "data")
    with served(data, "--custodian", env=os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": "club"}) as direct:
        (folder / "nginx.conf").write_text(CONFIGURATION.format(port=port, upstream=urlsplit(direct).netloc))
        with listening([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port) as proxy, chromium() as browser:
            page = browser.new_page()
            page.set_default_timeout(PATIENCE)
            yield f"{proxy}club/", f"{direct}club/", page


def test_links_and_downloads_work_under_the_path(site):
    address, _, page = site
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{address}ratings")
    page.get_by_role("link", name="Rex Rudd").first.click()
    expect(page).to_have_url(re.compile(re.escape(f"{address}player?id=rex-rudd")))
    expect(page.get_by_role("heading", name="Statement")).to_be_visible()
    expect(page.locator("[data-test-script-state=notRunning]")).to_be_attached()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").first.click()
    assert "Rex Rudd" in download.value.path().read_text(encoding="utf-8-sig")
    page.get_by_role("link", name="DragonsTeeth", exact=True).click()
    expect(page.get_by_role("heading", name="Top board")).to_be_visible()
    assert [url for url in requested if "/club/" not in url and not url.startswith(("data:", "blob:"))] == []


def test_the_custodians_pages_are_refused_through_the_proxy(site):
    address, direct, page = site
    page.goto(f"{direct}review")
    expect(page.get_by_role("heading", level=1)).to_have_text("Review")
    page.goto(f"{address}review")
    expect(page.locator("footer")).to_be_attached()
    expect(page.locator("h1")).to_contain_text("The record book")
    assert "Review" not in page.locator(".masthead").inner_text()
