"""Files that Zeiss's own library wrote come back as they were written."""

from pathlib import Path
from runpy import run_path

import numpy as np
import pytest

from sigboost_nb import read_section, read_sections
from sigboost_nb.io import images
from sigboost_nb.io.scans import Slide

FOLDER = Path(__file__).with_name("czi")
RGB = run_path(FOLDER / "make.py")["RGB"]


def slides(name):
    return [Slide(scan) for scan in images.open_scans(str(FOLDER / name))]


def test_each_scene_is_a_section():
    first, second = slides("scenes.czi")
    assert (first.pixels == RGB).all() and (second.pixels == RGB[:10]).all()
    assert first.pixel_size == 0.5 and len(read_sections(FOLDER / "scenes.czi")) == 2


def test_the_counterstain_is_found_by_its_name():
    (slide,) = slides("stains.czi")
    assert slide.scan.channels == ("GFP", "DAPI") and slide.pixel_size is None
    assert (slide.pixels == RGB[..., 1] * np.uint16(16)).all()


@pytest.mark.parametrize("tile", [7, images.TILE])
def test_a_gap_is_not_scanned_but_a_black_pixel_is(tile, monkeypatch):
    monkeypatch.setattr(images, "TILE", tile)
    (slide,) = slides("mosaic.czi")
    assert (slide.valid == np.kron([[1, 1], [1, 0]], np.ones((20, 24)))).all()
    assert (Slide(slide.scan, box=(24, 0, 24, 20)).pixels == RGB).all()


def test_a_scene_holds_nothing_of_another():
    first, _ = slides("overlapping.czi")
    assert (first.valid == np.kron(np.eye(2), np.ones((20, 24)))).all()


def test_a_file_that_was_cut_short_is_named(tmp_path):
    (tmp_path / "cut.czi").write_bytes((FOLDER / "stains.czi").read_bytes()[:900])
    with pytest.raises(ValueError, match="cut.czi"):
        read_section(tmp_path / "cut.czi")
