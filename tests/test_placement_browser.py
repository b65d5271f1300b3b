"""A registration's report, and the widget that mends it, in a real browser."""

import json

import pytest
import tifffile
from test_browser import (  # noqa: F401
    chromium,
    lab,
    output,
    page,
    photograph,
    redrawn,
    shows,
    wait_for,
    write_notebook,
)

import sigboost_nb as sb
from sigboost_nb.cli.main import run

# ruff: noqa: F811
pytestmark = pytest.mark.browser

CELL = 'import sigboost_nb as sb; sb.PlacementWidget("placed", "scans")'


@pytest.fixture(scope="module")
def folder(chromium, tmp_path_factory):
    "A registered series, and a notebook that opens it."
    folder = tmp_path_factory.mktemp("placements")
    (scans := folder / "scans").mkdir()
    for number, section in enumerate(sb.phantom_stack(3, 1, 16, (1200, 1800)), 1):
        path = scans / f"s{number}.tif"
        tifffile.imwrite(path, section.pixels, resolution=(25400 / 16,) * 2)
    options = "--reference", "phantom", "--cut", "coronal", "-o", str(folder / "placed")
    assert run(["register", str(scans), *options]) == 0
    write_notebook(folder, [CELL])
    return folder


def test_a_dragged_outline_is_pinned_in_the_file(page, folder):
    widget, saved = output(page, 0), folder / "placed/corrections.json"
    widget.get_by_role("button", name="Drag lines").click()
    page.wait_for_timeout(700)  # for the kernel to take up the tool
    box = widget.locator(".jupyter-matplotlib-canvas-div").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag():
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 25, y, steps=5)
        page.mouse.up()

    redrawn(widget, drag)
    wait_for(saved.exists, "the correction")
    shows(widget, "mended")
    assert len(json.loads(saved.read_text())["sections"]["s1"]["points"]) == 1
    photograph(widget, "placement.jpg")


def test_the_report_shows_every_section_on_a_phone(page, folder):
    report = page.context.browser.new_page(viewport={"width": 390, "height": 800})
    report.goto((folder / "placed/report.html").as_uri())
    widths = report.locator("figure img").evaluate_all(
        "pictures => pictures.map(picture => picture.naturalWidth)"
    )
    assert len(widths) == 3 and all(widths)
    assert report.evaluate("document.documentElement.scrollWidth") <= 390
    photograph(report.locator("body"), "report.jpg")
