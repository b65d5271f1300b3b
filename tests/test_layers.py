"""A notebook imports only from lower layers, or from earlier in its own folder."""

import json
import re
from pathlib import Path

import pytest

import sigboost_nb

NBS = Path(__file__).parents[1] / "nbs"
LAYERS = [
    "core",
    "data",
    "boosting texture forest",
    "landmarks neighbours",
    "atlas",
    "exchange",
    "batch review",
    "cli",
    "guides benchmarks",
]
LAYER = {folder: i for i, row in enumerate(LAYERS) for folder in row.split()}


@pytest.mark.parametrize("folder", LAYER)
def test_imports_point_down(folder):
    earlier, wrong = set(), []
    for notebook in sorted((NBS / folder).glob("*.ipynb")):
        cells = json.loads(notebook.read_bytes())["cells"]
        code = "\n".join(
            "".join(c["source"]) for c in cells if c["cell_type"] == "code"
        )
        for other, module in re.findall(r"from sigboost_nb\.(\w+)\.(\w+) import", code):
            if not (
                module in earlier if other == folder else LAYER[other] < LAYER[folder]
            ):
                wrong.append(f"{notebook.name} imports {other}.{module}")
        earlier.add(notebook.stem[3:])
    assert earlier and not wrong


def test_every_folder_has_a_layer():
    assert {path.parent.name for path in NBS.glob("[a-z]*/*.ipynb")} == set(LAYER)


def test_public_names_exist():
    assert all(callable(getattr(sigboost_nb, name)) for name in sigboost_nb.__all__)
