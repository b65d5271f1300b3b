"""The built site: its links, its search and its layout. Run `make docs` first."""

import json
import re
import shutil
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import sync_playwright

import sigboost_nb

ROOT = Path(__file__).parents[1]
SITE = ROOT / "_docs"
PHONE = 390  # CSS pixels


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.links, self.anchors = [], {""}
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.anchors.add(attributes.get("id"))
        self.links += filter(None, [attributes.get("href"), attributes.get("src")])


@pytest.mark.site
def test_links_and_sidebar():
    pages = {path: Page(path) for path in SITE.rglob("*.html")}
    broken, reached = [], set()
    for path, page in pages.items():
        for link in map(urlsplit, page.links):
            if link.scheme or link.netloc:
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            anchors = pages[target].anchors if target in pages else {link.fragment}
            if not target.exists() or unquote(link.fragment) not in anchors:
                broken.append(f"{path.relative_to(SITE)}: {link.geturl()}")
            if path == SITE / "index.html":
                reached.add(target)
    assert not broken
    for notebook in (ROOT / "nbs").glob("[a-z]*/*.ipynb"):
        assert SITE / notebook.parent.name / f"{notebook.stem[3:]}.html" in reached


@pytest.mark.site
def test_no_page_fetches_a_script_or_shows_a_magic():
    for path in SITE.rglob("*.html"):
        text = path.read_text(encoding="utf-8")
        assert not re.search(r'<(script|link)[^>]*(src|href)="(https?:)?//', text), path
        assert path.parent.name == "devtools" or "%%bash" not in text, path


@pytest.mark.site
def test_search_finds_each_public_name():
    index = json.loads((SITE / "search.json").read_bytes())
    found = {item["href"] for item in index}
    assert {f"api.html#{name}" for name in sigboost_nb.__all__} <= found


@pytest.mark.site
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_pages_fit_a_phone_and_links_land_in_view():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": PHONE, "height": 800})
        wide = []
        for path in sorted(SITE.rglob("*.html")):
            page.goto(path.as_uri())
            if page.evaluate("document.documentElement.scrollWidth") > PHONE:
                wide.append(str(path.relative_to(SITE)))
        page.goto(f"{(SITE / 'api.html').as_uri()}#align_pair")
        # The section itself begins with a spacer, which is meant to lie under the bar.
        heading = page.locator("#align_pair > .anchored").bounding_box()
        bar = page.locator("#quarto-header").bounding_box()
    assert not wide and bar["y"] + bar["height"] <= heading["y"] < 400
