"""What each saved file holds and predicts, as flat dictionaries of arrays.

`make.py` asks these questions of the released code, and `test_released.py` of today's.
"""

import numpy as np

import sigboost_nb as sb

PIXELS = np.array([[120.0, 90], [210, 100], [160, 160]])  # (x, y), on every section


def new_section():
    "A synthetic section that nothing here was fitted to."
    return sb.phantom_section(1450, pixel_size=16, angle=10, random_state=1)[0]


def columns(name, table):
    return {f"{name} {column}": table[column].tolist() for column in table}


def detector_content(detectors):
    content = {
        "names": detectors.names_,
        "owners": detectors.owners_,
        "threshold": detectors.threshold,
        "reviewed": detectors.reviewed_,
        "assumed size": detectors.assumed_size_,
        "patch sums": detectors.patches_.sum(axis=(3, 4)),
    }
    for role, models in {"models": detectors.models_, "null": detectors.null_}.items():
        for part in "descriptors", "share", "mean", "covariance":
            content[f"{role} {part}"] = getattr(models, part)
    return content


def review_content(review):
    examples = review.history.examples
    return {
        "label": review.table.index.tolist(),
        **columns("table", review.table),
        "names": review.detectors.names_,
        "owners": review.detectors.owners_,
        "shares": review.detectors.models_.share,
        "threshold": review.detectors.threshold,
        "clicks": [example.click for example in examples],
        "texels": [(len(e.texels), e.texels.sum()) for e in examples],
    }


def history_content(review):
    "The state as opened, and after each step from no edits to all of them."
    content = {f"opened {key}": value for key, value in review_content(review).items()}
    for _ in review.history.edits:
        review.undo()
    for step in range(len(review.history.edits) + 1):
        content |= {f"{step} {k}": value for k, value in review_content(review).items()}
        review.redo()
    return content


def atlas_content(atlas):
    content = columns("landmarks", atlas.landmarks) | columns("summary", atlas.summary)
    content |= detector_content(atlas.detectors)
    for name in "template", "probabilities":
        raster = getattr(atlas, name)
        content[f"{name} grid"] = [*raster.values.shape, *raster.origin, raster.spacing]
        content[f"{name} sample"] = raster.values.ravel()[::101]
    for number, animal in enumerate(atlas.animals):
        content |= columns(f"animal {number}", animal.sections)
        places = [animal.map_points(PIXELS, name) for name in animal.sections["name"]]
        content[f"animal {number} places"] = places
        back = animal.unmap_points(np.concatenate(places))
        content |= columns(f"animal {number} back", back)
    return content


def forest_answers(forest, queries):
    apart, nearest = forest.kneighbors(queries, 5)
    answers = {"apart": apart, "nearest": nearest, "voxel map": forest.voxel_map()}
    answers |= {name: repr(value) for name, value in forest.get_params().items()}
    if hasattr(forest, "predict"):
        answers["prediction"] = forest.predict(queries)
    return answers


def cluster_answers(clusters, points):
    return {
        "labels": clusters.labels_,
        "significance": clusters.significance_,
        "centres": clusters.cluster_centers_,
        "columns": clusters.feature_names_in_.tolist(),
        "prediction": clusters.predict(points),
    }
