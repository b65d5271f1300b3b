"""One synthetic section, saved as users save theirs, through `sigboost detect`."""

import json

import imagecodecs
import numpy as np
import pandas as pd
import pytest
import shapely
import tifffile
from PIL import Image
from skimage.draw import circle_perimeter

from sigboost_nb import TextureDetectors, align_stack
from sigboost_nb.cli.main import run
from sigboost_nb.datasets.synthetic import phantom_section
from sigboost_nb.io import scans

SECTION, TRUTH = phantom_section(z=1550, pixel_size=16.0)
RGB = SECTION.pixels
GREY = SECTION.image.round().astype(np.uint8)
DEEP = GREY * np.uint16(16)
SIZE = {"resolution": (625, 625), "resolutionunit": "centimeter"}


def tiff(pixels, **options):
    return lambda path: tifffile.imwrite(path, pixels, **options)


def pyramid(path):
    with tifffile.TiffWriter(path, ome=True) as writer:
        writer.write(255 - RGB, metadata={"Name": "label image"})
        writer.write(RGB, tile=(64, 64), subifds=1)
        writer.write(RGB[::2, ::2], tile=(64, 64), subfiletype=1)


def palette(path):
    order = np.random.default_rng(0).permutation(256).astype(np.uint8)
    picture = Image.fromarray(np.argsort(order).astype(np.uint8)[GREY])
    picture.putpalette(order.repeat(3).tobytes())
    picture.save(path)


def turned_jpeg(path):
    tags = Image.Exif()
    tags[274] = 8
    picture = Image.fromarray(np.rot90(RGB, -1))
    picture.save(path, exif=tags, quality=100, subsampling=0)


STAINS = {"axes": "CYX", "Channel": {"Name": ["GFP", "NeuroTrace"]}}
FOCUS = {"axes": "ZYX", "PhysicalSizeZ": 3}
FILES = {
    "grey.tif": tiff(GREY),
    "12 bits.TIF": tiff(DEEP),
    "big-endian.tif": tiff(RGB * np.uint16(257), byteorder=">"),
    "float.tif": tiff(SECTION.image / 255),
    "planar.tif": tiff(np.moveaxis(RGB, 2, 0), photometric="rgb"),
    "white is zero.tif": tiff(255 - GREY, photometric="miniswhite"),
    "cmyk.tif": tiff(np.dstack([255 - RGB, 0 * GREY]), photometric="separated"),
    "turned.tif": tiff(np.rot90(RGB), extratags=[(274, "H", 1, 6)]),
    "fluorescence.tif": tiff(4095 - DEEP),
    "stains.tif": tiff(np.array([DEEP[::-1], 4095 - DEEP]), ome=True, metadata=STAINS),
    "pyramid.tif": pyramid,
    "one strip.tif": tiff(RGB, compression="zlib", rowsperstrip=len(RGB)),
    "focal planes.tif": tiff(np.array([DEEP, DEEP // 2]), ome=True, metadata=FOCUS),
    "grey and alpha.png": lambda path: imagecodecs.imwrite(
        path, np.dstack([DEEP, np.full_like(DEEP, 65535)])
    ),
    "Größe 16 bits.png": lambda path: imagecodecs.imwrite(path, RGB * np.uint16(257)),
    "opaque.png": lambda path: Image.fromarray(RGB).convert("RGBA").save(path),
    "palette.png": palette,
    "lossless.jp2": lambda path: path.write_bytes(imagecodecs.jpeg2k_encode(DEEP)),
    "turned.JPG": turned_jpeg,
}


@pytest.fixture
def detect(model, tmp_path):
    def labels_of(path, *options):
        out = tmp_path / "out"
        assert run(["detect", str(model), str(path), "-o", str(out), *options]) == 0
        return tifffile.imread(out / f"{path.stem}.labels.tif")

    return labels_of


@pytest.fixture(scope="module")
def clean(model):
    labels = TextureDetectors.load(model).predict(SECTION)
    assert len(np.unique(labels)) > 4
    return labels


def agreement(labels, reference):
    assert labels.shape == reference.shape
    return np.mean((labels == reference)[(labels > 0) | (reference > 0)])


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_landmarks(name, detect, clean, tmp_path):
    FILES[name](tmp_path / name)
    assert agreement(detect(tmp_path / name, "--pixel-size", "16"), clean) > 0.9


def test_a_channel_is_chosen_by_name_or_number(detect, clean, tmp_path):
    FILES["stains.tif"](path := tmp_path / "stains.tif")
    for channel in ("gfp", "1"):
        labels = detect(path, "--pixel-size", "16", "--channel", channel)
        assert agreement(labels[::-1] > 0, clean > 0) > agreement(labels > 0, clean > 0)


def test_outlines_and_table_follow_the_orientation_tag(detect, tmp_path):
    FILES["turned.tif"](tmp_path / "turned.tif")
    labels = detect(tmp_path / "turned.tif", "--pixel-size", "16")
    table = pd.read_csv(tmp_path / "out/landmarks.csv")
    features = json.loads((tmp_path / "out/turned.geojson").read_text())["features"]
    outlines = {f["properties"]["name"]: f["geometry"] for f in features}
    assert len(outlines) == table["label"].nunique() > 0
    for (label, name), rows in table.groupby(["label", "name"]):
        y, x = np.nonzero(labels == label)
        outline = shapely.geometry.shape(outlines[name])
        assert outline.is_valid and outline.area == len(x)
        assert np.allclose(outline.centroid.coords[0], [x.mean() + 0.5, y.mean() + 0.5])
        centre = np.average(rows[["x", "y"]], axis=0, weights=rows["area_px"])
        assert np.allclose(centre, [x.mean(), y.mean()], atol=0.1)


def with_bubble(pixels):
    pixels = np.vstack([*[pixels[:4]] * 15, pixels])  # more glass, for it to lie on
    for radius in (20, 21):
        pixels[circle_perimeter(28, 60, radius)] = 60
    return pixels


def with_ink(pixels):
    pixels = np.vstack([*[pixels[:4]] * 15, pixels])
    pixels[20:36, 30:-30] = 30, 40, 160
    return pixels


def mosaic_shading(rows, columns):
    y, x = np.indices((rows, columns)) % 44 / 22 - 1
    return 1 - (y**2 + x**2) / 8


GROUNDS = {
    "grey": lambda: RGB * 0.7,
    "pink": lambda: RGB * [1, 0.8, 0.85],
    "black": lambda: 255 - RGB,
    "padded": lambda: np.pad(RGB * 0.8, ((60, 0), (0, 0), (0, 0)), constant_values=255),
    "bubble": lambda: with_bubble(RGB),
    "cut out on black": lambda: RGB * (TRUTH > 0)[..., None],
    "ink": lambda: with_ink(RGB),
    "shaded mosaic": lambda: RGB * mosaic_shading(*GREY.shape)[..., None],
    "transparent": lambda: np.pad(
        np.dstack([RGB, 0 * GREY + 255]), ((60, 0), (0, 0), (0, 0))
    ),
}


@pytest.mark.parametrize("ground", GROUNDS)
def test_only_tissue_is_labelled(ground, detect, clean, tmp_path):
    tifffile.imwrite(tmp_path / "s.tif", GROUNDS[ground]().astype(np.uint8), **SIZE)
    labels = detect(tmp_path / "s.tif")
    margin, labels = labels[: -len(RGB)], labels[-len(RGB) :]
    assert not margin.any() and np.mean(TRUTH[labels > 0] == 0) < 0.03
    assert agreement(labels, clean) > 0.7


def test_tissue_with_no_ground_at_all(detect, tmp_path):
    inside = np.s_[50:170, 70:250]
    tifffile.imwrite(tmp_path / "s.tif", RGB[inside], **SIZE)
    assert detect(tmp_path / "s.tif").any()


def test_three_pages_are_three_sections(model, clean, tmp_path):
    path, pages = tmp_path / "stack.tif", np.array([GREY[::-1], GREY, GREY[:, ::-1]])
    tifffile.imwrite(path, pages, photometric="minisblack", **SIZE)
    assert run(["detect", str(model), str(path), "-o", str(tmp_path)]) == 0
    assert len(list(tmp_path.glob("stack_p?.labels.tif"))) == 3
    assert agreement(tifffile.imread(tmp_path / "stack_p2.labels.tif"), clean) > 0.9


@pytest.fixture
def slides(tmp_path, monkeypatch):
    "The section at 2 µm, flat and as a pyramid, in files that may not be read whole."
    fine = phantom_section(z=1550, pixel_size=2.0)[0]
    options = {"tile": (240, 240), "resolution": (12700, 12700)}
    (folder := tmp_path / "slides").mkdir()
    tifffile.imwrite(folder / "s1.tif", fine.pixels, **options)
    with tifffile.TiffWriter(folder / "s2.tif") as writer:
        writer.write(fine.pixels, subifds=1, **options)
        level = np.asarray(Image.fromarray(fine.pixels).reduce(2))
        writer.write(level, subfiletype=1, **options)
    monkeypatch.setattr(scans, "LAZY_PIXELS", 10**6)
    monkeypatch.delattr(scans.Slide, "whole")
    return folder, fine


def test_a_tiled_run_agrees_with_the_whole_image(
    slides, detect, model, clean, tmp_path
):
    folder, fine = slides
    whole = TextureDetectors.load(model).predict(fine)
    assert agreement(detect(folder / "s1.tif"), whole) > 0.999
    assert agreement(detect(folder / "s2.tif"), whole) > 0.95  # its level is rounded
    with tifffile.TiffFile(tmp_path / "out/s1.labels.tif") as written:
        assert not written.pages[0].is_tiled  # or ImageJ could not open it
        assert written.filehandle.size < whole.size / 20
    # The detectors were learned at 16 µm.
    assert agreement(whole[4::8, 4::8], clean) > 0.7


def test_learn_and_align_read_slides_by_tiles(slides, tmp_path):
    folder, fine = slides
    assert run(["learn", str(folder / "s2.tif"), "-o", str(tmp_path / "d.npz")]) == 0
    assert run(["align", str(folder), "-o", str(tmp_path)]) == 0
    found, whole = pd.read_csv(tmp_path / "transforms.csv"), align_stack([fine] * 2)
    assert np.allclose(found[["x", "y"]], whole.table[["x", "y"]], atol=0.5)
