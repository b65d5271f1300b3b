"""Every link within the built site leads somewhere. Run `make docs` first."""

from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

ROOT = Path(__file__).parents[1]
SITE = ROOT / "_docs"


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
