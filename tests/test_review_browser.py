"""The review widget on a laptop's screen, on a pyramidal slide, and over many edits."""

import numpy as np
import pytest
import tifffile
from test_browser import (  # noqa: F401
    chromium,
    click,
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
from sigboost_nb.datasets.synthetic import STRUCTURES
from sigboost_nb.landmarks.regions import thickest_places
from sigboost_nb.review.edits import History

# ruff: noqa: F811
pytestmark = pytest.mark.browser

LAPTOP = {"width": 1366, "height": 768}
SECTIONS = sb.phantom_stack(3, pixel_size=8, z_range=(1400, 1600))
CELLS = [
    "from sigboost_nb import Review, ReviewWidget",
    'ReviewWidget(Review("detectors.npz", "scans", pixel_size=8, spacing=100))',
    'ReviewWidget(Review("slide.npz", "slide.ome.tif", pixel_size=1))',
]
MIDDLE_ROW = """canvas => [...canvas.getContext('2d').getImageData(
    0, canvas.height / 2, canvas.width, 1).data].filter((_, n) => n % 4 == 0)"""
# The contrast ratio, as WCAG defines it, of some text with what lies behind it.
CONTRAST = """element => {
    const numbers = colour => colour.match(/[\\d.]+/g).map(Number);
    const light = colour => numbers(colour).slice(0, 3).reduce((sum, value, n) =>
        sum + [0.2126, 0.7152, 0.0722][n] * (value / 255) ** 2.2, 0.05);
    let ground = element;
    while (numbers(getComputedStyle(ground).backgroundColor)[3] === 0)
        ground = ground.parentElement;
    const ratio = light(getComputedStyle(element).color)
        / light(getComputedStyle(ground).backgroundColor);
    return Math.max(ratio, 1 / ratio);
}"""


@pytest.fixture(scope="module")
def folder(chromium, tmp_path_factory):
    "A series with one broken file, and a slide whose finest level alone has stripes."
    folder = tmp_path_factory.mktemp("laptop")
    (folder / "scans").mkdir()
    for number, section in enumerate(SECTIONS, 1):
        tifffile.imwrite(folder / f"scans/s{number}.tif", section.pixels)
    (folder / "scans/s4.tif").write_text("cut short")
    detectors = sb.TextureDetectors(max_detectors=6).fit(SECTIONS[0])
    detectors.save(folder / "detectors.npz")
    detectors.save(folder / "slide.npz")

    coarse = SECTIONS[0].image.clip(30, 225).astype(np.uint8)
    finest = coarse.repeat(8, 0).repeat(8, 1)
    finest[:, ::2] += 30
    finest[:, 1::2] -= 30
    assert max(finest.shape) > 4096
    with tifffile.TiffWriter(folder / "slide.ome.tif") as file:
        file.write(finest, tile=(256, 256), subifds=2)
        for level in coarse.repeat(2, 0).repeat(2, 1), coarse:
            file.write(level, tile=(256, 256), subfiletype=1)

    write_notebook(folder, CELLS)
    return folder


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


def place_of(name):
    return thickest_places(SECTIONS[0].labels)[STRUCTURES.index(name)][::-1]


def test_a_broken_file_is_named(page):
    shows(output(page, 1), "s4.tif")


def test_full_zoom_shows_the_pixels_of_a_pyramidal_slide(page):
    widget = output(page, 2)
    canvas = widget.locator(".jupyter-matplotlib-canvas-div canvas").first
    redrawn(widget, lambda: press(widget, "Bare"))
    widget.locator(".jupyter-matplotlib-canvas-div").hover()

    def striped():
        page.mouse.wheel(0, -100)
        row = np.array(canvas.evaluate(MIDDLE_ROW))
        opposite, alike = (np.median(np.abs(row[n:] - row[:-n])) for n in (8, 16))
        return opposite > 20 and alike < 5  # at full zoom, a stripe is 8 pixels wide

    wait_for(striped, "the slide's own pixels")


def test_an_accepted_detector_survives_later_edits(page, folder):
    widget, path, section = output(page, 1), folder / "detectors.npz", SECTIONS[0]

    def saved(count):
        wait_for(lambda: History(path).done == count, f"edit {count}")
        detectors = sb.TextureDetectors.load(path)
        return np.concatenate([detectors.detect(one).grid.ravel() for one in SECTIONS])

    labels = sb.TextureDetectors.load(path).predict(section)
    x, y = place_of("granular nucleus")
    label = labels[y, x]
    assert label
    redrawn(widget, lambda: click(widget, section, x, y))
    press(widget, "Accept")
    accepted = saved(1) == label

    press(widget, "New detector")
    shows(widget, "middle of a nucleus")
    click(widget, section, x, y)
    shows(widget, "Not done: that tissue is accepted")
    click(widget, section, *place_of("motor nucleus"))
    shows(widget, "in 3 sections")
    name = widget.get_by_placeholder("Name")
    for text, answer in ("detector 1", "another detector's"), ("motor", "now called"):
        name.fill(text)
        name.press("Enter")
        shows(widget, answer)
        assert name.input_value() == text
    press(widget, "Other side")
    shows(widget, "detectors.npz: 4")
    photograph(widget, "widget.jpg")

    widget.get_by_role("combobox").last.press_sequentially("12")  # "Merge into…"
    press(widget, "Brush")
    shows(widget, "Drag to draw")
    box = widget.locator(".jupyter-matplotlib-canvas-div").bounding_box()
    height, width = section.shape
    scale = min(box["width"] / width, box["height"] / height)
    level = box["y"] + box["height"] / 2 + (y - height / 2) * scale
    page.mouse.move(box["x"] + 5, level)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 5, level, steps=5)
    page.mouse.up()  # a stroke right across the accepted nucleus
    assert ((saved(5) == label) == accepted).all()
    row = sb.TextureDetectors.load(path).predict(section)[y]
    assert (row == 7).sum() > (section.labels[y] > 0).sum() / 2


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_everything_fits_a_laptop_and_is_legible(page, theme):
    widget = output(page, 1)
    page.set_viewport_size(LAPTOP)
    page.evaluate(
        "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})",
        f"JupyterLab {theme}",
    )
    page.locator(f'body[data-jp-theme-name="JupyterLab {theme}"]').wait_for(
        state="attached"
    )
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    assert page.locator("#filebrowser").is_visible()
    press(widget, "Inspect")
    shows(widget, "Click a region")
    press(widget, "Most uncertain")
    shows(widget, "right or wrong")
    press(widget, "Trim")
    shows(widget, "Click the end")
    widget.evaluate("widget => widget.scrollIntoView()")
    photograph(page, f"laptop-{theme}.jpg")

    room = page.locator(".jp-WindowedPanel-outer").bounding_box()
    tool = widget.get_by_role("button", name="Trim")
    texts = [widget.get_by_role("status"), widget.locator("abbr").first, tool]
    texts += [
        widget.get_by_role("button", name=n, exact=True) for n in ("Wrong", "Reject")
    ]
    for part in widget.locator(".jupyter-matplotlib-canvas-div"), *texts:
        box = part.bounding_box()
        for start, length in ("x", "width"), ("y", "height"):
            assert room[start] - 1 <= box[start]
            assert box[start] + box[length] <= room[start] + room[length]
    assert widget.bounding_box()["height"] < 540  # a browser's own bars take the rest
    assert all(text.evaluate(CONTRAST) > 4.5 for text in texts)

    ground = "button => getComputedStyle(button).backgroundColor"
    other = widget.get_by_role("button", name="Extend")
    assert tool.evaluate(ground) != other.evaluate(ground)
