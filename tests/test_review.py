"""A review's edits, as the commands then see them."""

import shutil

import pandas as pd
import tifffile

import sigboost_nb as sb
from sigboost_nb.cli.main import run
from sigboost_nb.landmarks.regions import thickest_places


def test_detect_writes_what_the_review_shows(brain, model, tmp_path):
    path, out = shutil.copy(model, tmp_path), tmp_path / "out"
    review = sb.Review(path, brain, spacing=100)
    review.accept(1)
    y, x = thickest_places(1 * (review.landmarks.labels == 2))[1]
    label = review.add(x, y, "nucleus")
    review.merge(3, into=4)
    review.set_threshold(0.5)

    assert run(["detect", path, str(brain), "-o", str(out)]) == 0
    for index, name in enumerate(review.sections.names):
        review.go_to(index)
        written = tifffile.imread(out / f"{name}.labels.tif")
        assert (written == review.landmarks.labels).all()
    rows = pd.read_csv(out / "landmarks.csv").query("name == 'nucleus'")
    assert set(rows["label"]) == {label} and rows["score"].isna().all()
    assert 1 in set(rows["section"]) <= {1, 2, 3}  # section 12 is too far away

    review.undo()
    review.go_to(0)
    review.trim(x, y)
    assert run(["detect", path, str(brain), "-o", str(out)]) == 0
    assert (tifffile.imread(out / "s1.labels.tif") == review.landmarks.labels).all()
