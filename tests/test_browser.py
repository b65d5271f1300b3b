"""The review widgets under a real mouse, in JupyterLab on the loopback interface."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import numpy as np
import pytest
import tifffile

from sigboost_nb import Section, align_stack, save_stack
from sigboost_nb.datasets.synthetic import STRUCTURES, PhantomSection
from sigboost_nb.io.tables import read_table
from sigboost_nb.landmarks.detectors import TextureDetectors
from sigboost_nb.landmarks.regions import thickest_places

pytestmark = pytest.mark.browser

PATIENCE = 180  # seconds; a slow machine may have to compile the kernels first
SETUP = """
from sigboost_nb.datasets.synthetic import PhantomSection
from sigboost_nb.review.points import PointPairs, PointPairsWidget
from sigboost_nb.review.review import Review
from sigboost_nb.review.widget import ReviewWidget
sections = [PhantomSection(), PhantomSection(1600, angle=130)]
"""
CELLS = [
    SETUP,
    'ReviewWidget(Review("detectors.npz", sections))',
    'PointPairsWidget(PointPairs("points.csv", sections))',
    'PointPairsWidget(PointPairs("mirror.csv", "scans", "aligned"))',
]
FLAGS = "gpu", "quic", "background-networking", "component-update", "sync"
# Is anything but a blank drawn on the picture?
PAINTED = """canvas => canvas.width && new Set(
    canvas.getContext('2d').getImageData(0, canvas.height / 2, canvas.width, 1).data
).size > 20"""


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def write_notebook(folder, cells):
    "The notebook that `lab` opens."
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(source.strip()) for source in cells],
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    )
    nbformat.write(notebook, folder / "review.ipynb")


def lopsided():
    "A section that lacks a corner, so that its mirror image can be told."
    image = PhantomSection(pixel_size=16).image
    return Section(np.where(np.add(*np.indices(image.shape)) < 190, image.max(), image))


@pytest.fixture(scope="module")
def chromium():
    if path := shutil.which("chromium"):
        return path
    (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")


@pytest.fixture(scope="module")
def folder(chromium, tmp_path_factory):
    "A notebook, and the detectors that it reviews."
    folder = tmp_path_factory.mktemp("review")
    TextureDetectors(max_detectors=3).fit(PhantomSection()).save(
        folder / "detectors.npz"
    )
    (folder / "scans").mkdir()
    for n in range(4):  # the third lies face down
        pixels = lopsided().pixels[:, :: -1 if n == 2 else 1]
        tifffile.imwrite(folder / f"scans/s{n}.tif", pixels)
    save_stack(align_stack(folder / "scans"), folder / "aligned")
    write_notebook(folder, CELLS)
    return folder


@pytest.fixture(scope="module")
def lab(folder, tmp_path_factory):
    "The address of the notebook, in a JupyterLab that shares nothing with the user's."
    home, token = tmp_path_factory.mktemp("jupyter"), secrets.token_hex()
    kinds = "CONFIG", "DATA", "RUNTIME"
    private = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in kinds}
    private |= {"IPYTHONDIR": str(home / "ipython"), "JUPYTER_TOKEN": token}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--LabApp.expose_app_in_browser=True",
        # Left to itself, Lab asks the internet for news, updates and extensions.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=folder, env=os.environ | private) as server:

        def address():
            assert server.poll() is None, "JupyterLab has stopped"
            # This page is written after the file that describes the server.
            if any(home.glob("RUNTIME/jpserver-*-open.html")):
                (record,) = home.glob("RUNTIME/jpserver-*.json")
                return json.loads(record.read_text())["url"]

        try:
            url = wait_for(address, "JupyterLab")
            yield f"{url}lab/tree/review.ipynb?token={token}"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def page(chromium, lab):
    "The notebook, with every cell run."
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = [f"--disable-{flag}" for flag in FLAGS]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        page = browser.new_page(viewport={"width": 1500, "height": 1900})
        page.set_default_timeout(1000 * PATIENCE)
        page.goto(lab)
        page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext
                ?.kernelDisplayStatus === 'idle'"""
        )
        page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
        yield page
        browser.close()


def output(page, cell):
    "The widget under a cell, once its pictures are drawn."
    widget = page.locator(".jp-CodeCell").nth(cell).locator(".jp-OutputArea-output")
    widget.get_by_role("status").wait_for()
    for picture in widget.locator(".jupyter-matplotlib-canvas-div").all():
        canvas = picture.locator("canvas").first
        wait_for(lambda canvas=canvas: canvas.evaluate(PAINTED), "the picture")
    return widget


def click(widget, section, x, y, picture=0):
    "Click a pixel of a section that is shown whole."
    canvas = (
        widget.locator(".jupyter-matplotlib-canvas-div")
        .nth(picture)
        .locator("canvas")
        .last
    )
    # Lab lays a cell out again once it comes into view, which would move it mid-click.
    canvas.scroll_into_view_if_needed()
    canvas.page.wait_for_timeout(700)
    box, (height, width) = canvas.bounding_box(), section.shape
    scale = min(box["width"] / width, box["height"] / height)
    across, down = (x - width / 2) * scale, (y - height / 2) * scale
    canvas.click(
        position={"x": box["width"] / 2 + across, "y": box["height"] / 2 + down}
    )


def shows(widget, text):
    widget.locator(".widget-html-content").filter(has_text=text).first.wait_for()


def redrawn(widget, action):
    "Do something, and wait until the first picture changes."
    canvas = widget.locator(".jupyter-matplotlib-canvas-div canvas").first
    before = canvas.evaluate("canvas => canvas.toDataURL()")
    action()
    wait_for(
        lambda: canvas.evaluate("canvas => canvas.toDataURL()") != before, "a redraw"
    )


def photograph(widget, name):
    "Keep a screenshot, if SIGBOOST_SCREENSHOTS names a folder for it."
    if folder := os.environ.get("SIGBOOST_SCREENSHOTS"):
        widget.screenshot(path=Path(folder, name), quality=85)


def test_edits_reach_the_file(page, folder):
    widget, section, path = output(page, 1), PhantomSection(), folder / "detectors.npz"
    learned, name = TextureDetectors.load(path), widget.get_by_placeholder("Name")

    y, x = thickest_places(learned.predict(section))[1]
    redrawn(widget, lambda: click(widget, section, x, y))
    shows(widget, "significance")
    odd = "=<i>VII</i> $x^2$"
    name.fill(odd)
    name.press("Enter")
    shows(widget, odd)
    assert TextureDetectors.load(path).names_[0] == odd

    widget.get_by_role("button", name="Undo").click()
    shows(widget, "detectors.npz: 0")
    assert TextureDetectors.load(path).names_ == learned.names_

    widget.get_by_role("button", name="New detector").click()
    y, x = thickest_places(section.labels)[STRUCTURES.index("sensory nucleus")]
    redrawn(widget, lambda: click(widget, section, x, y))
    shows(widget, "detectors.npz: 1")
    name.fill("sensory nucleus")
    name.press("Enter")
    shows(widget, "now called sensory nucleus")

    saved = TextureDetectors.load(path)
    assert saved.reviewed_ and saved.names_ == [*learned.names_, "sensory nucleus"]
    assert saved.predict(section)[y, x] == len(saved.names_)

    click(widget, section, x, y)
    redrawn(widget, lambda: page.mouse.wheel(0, -100))
    page.mouse.down()
    box = widget.bounding_box()
    redrawn(widget, lambda: page.mouse.move(box["x"] + 60, box["y"] + 250, steps=3))
    page.mouse.up()
    photograph(widget, "zoomed.jpg")


def test_point_pairs_reach_the_file(page, folder):
    widget = output(page, 2)
    fixed, moving = PhantomSection(), PhantomSection(1600, angle=130)
    places = [(200, 400), (370, 200), (340, 350)]
    for count, xy in enumerate(places, 1):
        same = (moving.to_model(xy) - fixed.to_model([0, 0]))[:2] / fixed.pixel_size
        click(widget, fixed, *same)
        shows(widget, "Now click")
        click(widget, moving, *xy, picture=1)
        shows(widget, f"points.csv: {count}")
    shows(widget, "trusted")
    photograph(widget, "points.jpg")
    saved = read_table(folder / "points.csv")[["moving_x", "moving_y"]].astype(float)
    assert abs(saved.to_numpy() - places).max() < 4


def test_a_mirrored_section_is_mended_by_points_and_a_flip(page, folder):
    widget, section = output(page, 3), lopsided()
    shows(widget, "s2 was doubtful: its mirror image fits better")

    # The person pairs each place with its true partner, on the other side.
    last = section.shape[1] - 1
    for count, (x, y) in enumerate([(240, 80), (90, 150), (200, 170)], 1):
        click(widget, section, x, y)
        shows(widget, "Now click")
        click(widget, section, last - x, y, picture=1)
        shows(widget, f"mirror.csv: {count}")
    shows(widget, "describe a mirror image")
    photograph(widget, "mirror.jpg")
    assert align_stack(folder / "scans", points=folder / "mirror.csv")[2].mirrored

    widget.get_by_role("button", name="Flip").click()
    shows(widget, "s2 is flipped")
    shows(widget, "trusted")
    photograph(widget, "flipped.jpg")
    stack = align_stack(folder / "scans", points=folder / "mirror.csv")
    assert stack.table["trusted"].all() and stack[2].mended
    apart = stack[2].map_points([last - 240, 80]) - stack[1].map_points([240, 80])
    assert np.abs(apart).max() < 3
