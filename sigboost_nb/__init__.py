"""Texture landmarks for brain sections, and Neighbourhood Approximation Forests."""

from importlib import import_module
from typing import Any

# Each name is imported on first use, so that importing the package is instant.
_HOMES = {
    "Section": "core.section",
    "read_section": "io.images",
    "read_sections": "io.inputs",
    "list_sections": "io.inputs",
    "phantom_section": "datasets.synthetic",
    "phantom_stack": "datasets.synthetic",
    "public_sections": "datasets.public",
    "public_cohort": "datasets.public",
    "ageing_brains": "datasets.synthetic",
    "planted_clusters": "datasets.synthetic",
    "best_overlaps": "datasets.synthetic",
    "Candidate": "boosting.loop",
    "boost": "boosting.loop",
    "SigBoost": "clusters.clusterer",
    "NeighbourhoodForest": "forest.estimator",
    "NeighbourhoodRegressor": "forest.prediction",
    "NeighbourhoodClassifier": "forest.prediction",
    "read_cohort": "io.cohorts",
    "read_scans": "io.cohorts",
    "deformation_matrix": "neighbours.registration",
    "CohortForest": "neighbours.cohort_forest",
    "evaluate_forest": "neighbours.evaluation",
    "propagate_labels": "neighbours.labels",
    "find_landmarks": "landmarks.search",
    "original_landmarks": "landmarks.rounds",
    "describe_section": "texture.pipeline",
    "find_stack_landmarks": "atlas.series",
    "match_outlines": "landmarks.anatomy",
    "TextureDetectors": "landmarks.detectors",
    "detect_sections": "cli.runs",
    "read_outlines": "io.exchange",
    "align_pair": "align.pairs",
    "align_stack": "align.stacks",
    "save_stack": "align.reports",
    "load_stack": "align.reports",
    "build_atlas": "atlas.atlas",
    "Atlas": "atlas.atlas",
    "map_cells": "atlas.atlas",
    "read_reference": "reference.references",
    "register_stack": "reference.registering",
    "RegisteredStack": "reference.registering",
    "Placement": "reference.placements",
    "place_cells": "reference.counting",
    "count_cells": "reference.counting",
    "compare_animals": "reference.counting",
    "name_landmarks": "reference.counting",
    "Review": "review.review",
    "ReviewWidget": "review.widget",
    "PlacementWidget": "review.placements",
    "PointPairs": "review.points",
    "PointPairsWidget": "review.points",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
