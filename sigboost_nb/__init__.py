"""Texture landmarks for brain sections, and Neighbourhood Approximation Forests."""

from importlib import import_module
from typing import Any

# Each name is imported on first use, so that importing the package is instant.
_HOMES = {
    "Section": "core.section",
    "read_section": "data.images",
    "read_sections": "data.folders",
    "list_sections": "data.folders",
    "phantom_section": "data.phantom",
    "phantom_stack": "data.phantom",
    "public_sections": "data.public",
    "public_cohort": "data.mri",
    "ageing_brains": "data.ageing",
    "planted_clusters": "boosting.points",
    "best_overlaps": "boosting.points",
    "Candidate": "boosting.loop",
    "boost": "boosting.loop",
    "SigBoost": "boosting.clusterer",
    "NeighbourhoodForest": "forest.estimator",
    "NeighbourhoodRegressor": "forest.regressor",
    "read_cohort": "data.cohorts",
    "read_scans": "data.cohorts",
    "deformation_matrix": "neighbours.pairwise",
    "find_landmarks": "landmarks.search",
    "match_outlines": "landmarks.outlines",
    "TextureDetectors": "landmarks.detectors",
    "detect_sections": "batch.detect",
    "read_outlines": "exchange.qupath",
    "align_pair": "atlas.pairs",
    "align_stack": "atlas.stacks",
    "save_stack": "atlas.reports",
    "build_atlas": "atlas.atlas",
    "Atlas": "atlas.atlas",
    "map_cells": "atlas.cells",
    "Review": "review.review",
    "ReviewWidget": "review.widget",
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
