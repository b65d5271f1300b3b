"""A lab's own folders and tables, through the commands."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest
import shapely
import tifffile
from PIL import Image

from sigboost_nb import (
    Section,
    TextureDetectors,
    phantom_section,
    read_section,
    read_sections,
)
from sigboost_nb.cli.main import run
from sigboost_nb.core.outputs import OutputFolder

SCALE = "--spacing", 100


def sigboost(*arguments):
    return run([str(argument) for argument in arguments])


@pytest.fixture
def scans(brain, tmp_path, monkeypatch):
    "A copy of the brain in the working folder."
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(brain, tmp_path / "scans")


@pytest.fixture(scope="module")
def atlas(brain, model, tmp_path_factory):
    out = tmp_path_factory.mktemp("atlas")
    assert sigboost("atlas", brain, "--detectors", model, "-o", out, *SCALE) == 0
    return out


def test_no_command_replaces_a_users_file(scans, model, atlas, tmp_path):
    for command, name in (
        (["detect", model, scans], "landmarks.csv"),
        (["align", scans], "transforms.csv"),
        (["locate", atlas, scans / "s2.tif"], "locations.csv"),
        (["inspect", scans], "run.json"),
    ):
        (out := tmp_path / command[0]).mkdir()
        (out / name).write_text("my own work")
        assert sigboost(*command, "-o", out) == 0
        assert (out / f"kept1.{name}").read_text() == "my own work"


def test_redoing_one_section_keeps_the_others(scans, model, atlas):
    assert sigboost("detect", model, scans, "-o", "out") == 0
    one = scans / "s2.tif", "-o", "out"
    assert sigboost("detect", model, *one, "--threshold", 0.6) == 0
    assert pd.read_csv("out/landmarks.csv").section.unique().tolist() == [1, 2, 3, 12]
    record = json.loads((scans.parent / "out/run.json").read_text())["detect"]
    used = {r["files"][0]: r["settings"]["threshold"] for r in record["results"]}
    assert (used["s1.labels.tif"], used["s2.labels.tif"]) == (0.3, 0.6)

    assert sigboost("locate", atlas, scans / "s1.tif", "-o", "out") == 0
    assert sigboost("locate", atlas, *one) == 0
    assert pd.read_csv("out/locations.csv").section.tolist() == ["s1", "s2"]


def test_a_scaled_volume_and_a_busy_folder_are_safe(scans, capsys):
    assert sigboost("align", scans, "-o", "out", *SCALE) == 0
    assert sigboost("align", scans, "-o", "out") == 1
    assert "give --spacing again" in capsys.readouterr().err
    with OutputFolder("out", "detect"):
        assert sigboost("align", scans, "-o", "out", *SCALE) == 1
    assert "another run" in capsys.readouterr().err
    assert "PhysicalSizeZ" in tifffile.tiffcomment("out/aligned.ome.tif")


def test_two_animals_are_never_one_volume(scans, capsys):
    lab = scans.parent / "lab"
    for animal in "mouse1", "mouse2":
        shutil.copytree(scans, lab / animal)
    assert sigboost("align", lab, "-o", "out") == 1
    assert sigboost("inspect", lab, "-o", "both") == 0
    assert sigboost("align", "both", "-o", "out") == 1
    assert capsys.readouterr().err.count("look like 2 animals") == 2


def test_names_in_two_orders_are_settled_in_the_manifest(scans, capsys):
    for old, new in zip((1, 2, 3, 12), ("1_57", "2_51", "3_55", "4_52"), strict=True):
        (scans / f"s{old}.tif").rename(scans / f"A_{new}.tif")
    for command in ["inspect", scans], ["align", scans, "-o", "out"]:
        assert sigboost(*command) == 1
        assert "can be ordered as" in capsys.readouterr().err
    manifest = scans / "sections.csv"
    pd.read_csv(manifest).assign(section=[4, 3, 2, 1]).to_csv(manifest, index=False)
    assert [section.name[2] for section in read_sections(scans)] == list("4321")


def test_the_manifest_follows_corrections_and_rescans(scans):
    assert sigboost("inspect", scans, *SCALE) == 0
    manifest = scans / "sections.csv"
    table = pd.read_csv(manifest).assign(section=[1, 3, 2, 7], ground="dark")
    table.assign(Bregma="-5.80").to_csv(manifest, index=False)
    pixels = tifffile.imread(scans / "s1.tif")
    tifffile.imwrite(scans / "s1.tif", pixels, resolution=(25400 / 8,) * 2)
    for _ in range(2):
        found = [(s.name, s.z, s.pixel_size) for s in read_sections(scans)]
        assert found == [
            ("s1", 100, 8),
            ("s3", 200, 16),
            ("s2", 300, 16),
            ("s12", 700, 16),
        ]
        assert sigboost("inspect", scans) == 0
    assert manifest.read_text().count(",-5.80,") == 4
    assert read_section(scans / "s2.tif").dark_ground


def test_a_file_for_each_channel(scans):
    for path in list(scans.iterdir()):
        shutil.copy(path, path.with_stem(f"{path.stem}_DAPI"))
        tifffile.imwrite(
            path.with_stem(f"{path.stem}_cFos"), tifffile.imread(path) // 2
        )
        path.unlink()
    for _ in range(2):  # from the names, and then through the manifest
        dapi, fos = read_sections(scans, 16), read_sections(scans, 16, "cFos")
        assert [section.name for section in dapi] == ["s1", "s2", "s3", "s12"]
        assert (dapi[0].pixels // 2 == fos[0].pixels).all()
        assert sigboost("inspect", scans, "--pixel-size", 16) == 0


def test_a_slide_is_split_and_keeps_its_own_pixels(model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (scans := tmp_path / "slides").mkdir()
    pictures = [phantom_section(z, pixel_size=16)[0].pixels for z in (1400, 1500, 1600)]
    slide, width = np.hstack(pictures), pictures[0].shape[1]
    Image.fromarray(slide).save(scans / "slide1.png")
    assert sigboost("inspect", scans, "--pixel-size", 16) == 0
    assert sigboost("detect", model, scans, "-o", "out") == 0
    table = pd.read_csv("out/landmarks.csv")
    assert (table.x // width + 1 == table.section).all() and table.section.max() == 3
    labels = tifffile.imread("out/slide1_2.labels.tif")
    assert labels.shape == slide.shape[:2] and {*labels.nonzero()[1] // width} == {1}
    outlines = shapely.from_geojson((tmp_path / "out/slide1_2.geojson").read_text())
    assert width < outlines.bounds[0] < outlines.bounds[2] < 2 * width

    manifest = scans / "sections.csv"
    pd.read_csv(manifest)[:1].assign(crop="").to_csv(manifest, index=False)
    assert sigboost("detect", model, scans, "-o", "out") == 0
    assert set(pd.read_csv("out/landmarks.csv").stem) == {"slide1"}


def test_an_unknown_pixel_size_follows_the_magnification(tmp_path, capsys):
    once, twice = (phantom_section(pixel_size=size)[0].pixels for size in (16, 8))
    detectors = TextureDetectors().fit(Section(once))
    Image.fromarray(twice).save(tmp_path / "s1.png")
    detectors.save(model := tmp_path / "d.npz")
    assert sigboost("detect", model, tmp_path / "s1.png", "-o", tmp_path / "out") == 0
    assert "by the tissue's width" in capsys.readouterr().out
    record = json.loads((tmp_path / "out/run.json").read_text())["detect"]
    [[size]] = filter(None, (r["estimated_pixel_sizes"] for r in record["results"]))
    assert np.isclose(size, detectors.assumed_size_ / 2, rtol=0.05)
    labels = tifffile.imread(tmp_path / "out/s1.labels.tif")[::2, ::2]
    expected = detectors.predict(once)[: len(labels), : labels.shape[1]]
    assert (labels == expected)[expected > 0].mean() > 0.6


def test_cell_tables_as_they_are_saved(brain, atlas, tmp_path):
    y, x = np.array(read_section(brain / "s2.tif").shape) // 2
    microns = f"{16 * x + 8}\t{16 * y + 8}"
    tables = {
        "own": f"section,x,y,dF\ns2,{x},{y},-0.50\ns2,2.10,2,+1\n",
        "qupath": f"Image\tCentroid X µm\tCentroid Y µm\ns2.tif\t{microns}\n",
        "imagej": f" \tLabel\tX\tY\n1\ts2.tif\t{microns}\n",
    }
    places = set()
    for name, text in tables.items():
        (file := tmp_path / f"{name}.txt").write_text(text, "utf-8")
        options = "--animal", 1, "--cells", file, "-o", tmp_path / name
        assert sigboost("locate", atlas, *options) == 0
        mapped = pd.read_csv(tmp_path / name / "cells.csv")
        places.add(tuple(mapped.filter(like="atlas_").iloc[0]))
        assert mapped.trusted.tolist() == [True, False][: len(mapped)]
    assert len(places) == 1
    written = (tmp_path / "own/cells.csv").read_text().splitlines()
    assert all(map(str.startswith, written, tables["own"].splitlines(), strict=True))


def test_a_damaged_atlas_is_named(brain, atlas, tmp_path, capsys):
    with np.load(atlas / "atlas.npz") as whole:
        np.savez(tmp_path / "half.npz", header=whole["header"])
    assert sigboost("locate", tmp_path / "half.npz", brain, "-o", tmp_path) == 1
    assert "half.npz: damaged" in capsys.readouterr().err
