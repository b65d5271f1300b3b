"""Files that commit f0c4cc4 wrote (format version 1) open whole and answer as then.

What a file holds must come back as it was, but for rounding. What is computed from a
new section depends on its tissue mask and on the fit, which may improve a little.
"""

import shutil
from pathlib import Path

import nibabel
import numpy as np
import pandas as pd
import pytest
from released import answers

import sigboost_nb as sb
from sigboost_nb.cli.main import run

RELEASED = Path(__file__).with_name("released")
LEAST_OVERLAP = 0.8  # of the pixels labelled then or now, the share with one label
FURTHEST = 100  # µm that a located point may move: one voxel of the atlas


def expected(group):
    with np.load(RELEASED / "expected.npz") as file:
        names = [name for name in file if name.startswith(f"{group}/")]
        assert names
        return {name.removeprefix(f"{group}/"): file[name] for name in names}


def assert_as_released(group, found):
    for name, then in expected(group).items():
        now = np.asarray(found[name])
        assert now.shape == then.shape, name
        if then.dtype.kind == "f":  # what is worked out from the file may round anew
            worked_out = any(word in name for word in ("places", "back"))
            slack = 0.01 if worked_out else 1e-9
            np.testing.assert_allclose(now, then, 0, slack, err_msg=name)
        else:
            np.testing.assert_array_equal(now, then, name)


@pytest.mark.parametrize("name", ["detectors", "reviewed"])
def test_detectors(name):
    detectors = sb.TextureDetectors.load(RELEASED / f"{name}.npz")
    assert_as_released(name, answers.detector_content(detectors))
    now, then = detectors.predict(answers.new_section()), expected("labels")[name]
    assert (now == then)[(now > 0) | (then > 0)].mean() > LEAST_OVERLAP


def test_every_edit_of_a_review_can_be_undone_and_redone(tmp_path):
    path = shutil.copy(RELEASED / "reviewed.npz", tmp_path)
    review = sb.Review(path, sb.phantom_section(pixel_size=16)[0])
    kinds = {edit.kind for edit in review.history.edits}
    assert kinds == {"name", "accept", "reject", "merge", "threshold", "examples"}
    assert_as_released("history", answers.history_content(review))

    label = review.add(230, 150, "motor nucleus")
    assert review.region_at(230, 150).label == label
    review.undo()
    review.undo()
    detectors = sb.TextureDetectors.load(path)
    assert_as_released("reviewed", answers.detector_content(detectors))


def test_atlas(tmp_path):
    atlas = sb.Atlas.load(RELEASED / "atlas.npz")
    assert_as_released("atlas", answers.atlas_content(atlas))
    atlas.save(tmp_path / "again.npz")
    again = sb.Atlas.load(tmp_path / "again.npz")
    assert_as_released("atlas", answers.atlas_content(again))

    place, then = atlas.locate(answers.new_section()), expected("located")
    assert place.trusted and abs(place.z - then["z"]) < FURTHEST
    moved = place.map_points(answers.PIXELS) - then["places"]
    assert np.linalg.norm(moved, axis=1).max() < FURTHEST


def test_cells_of_a_flipped_section():
    animal = sb.Atlas.load(RELEASED / "atlas.npz").animals[1]
    cells = pd.DataFrame(answers.PIXELS, columns=["x", "y"]).assign(section="s3")
    mapped = sb.map_cells(cells, animal)[["atlas_x", "atlas_y", "atlas_z"]]
    assert np.allclose(mapped, expected("atlas")["animal 1 places"][3], atol=0.1)


@pytest.mark.parametrize("name", ["forest", "reranking", "regressor"])
def test_forests(name):
    kind = sb.NeighbourhoodRegressor if name == "regressor" else sb.NeighbourhoodForest
    forest, queries = kind.load(RELEASED / f"{name}.npz"), expected("inputs")["queries"]
    assert_as_released(name, answers.forest_answers(forest, queries))


def test_the_model_of_the_neighbours_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    inputs, names = expected("inputs"), ["sub-031.nii", "sub-032.nii", "sub-033.nii"]
    for name, image in zip(names, inputs["queries"], strict=True):
        nibabel.Nifti1Image(image[..., None], inputs["affine"]).to_filename(name)
    model = str(RELEASED / "cohort.npz")
    assert run(["neighbours", "query", model, *names, "-o", "found.csv"]) == 0
    assert_as_released("cohort", answers.columns("found", pd.read_csv("found.csv")))


def test_clusters():
    clusters = sb.SigBoost.load(RELEASED / "clusters.npz")
    points = pd.DataFrame(expected("inputs")["points"], columns=["x", "y", "z"])
    assert_as_released("clusters", answers.cluster_answers(clusters, points))
