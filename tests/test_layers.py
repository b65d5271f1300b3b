"""A module imports only from lower layers, or from earlier in its own folder."""

import inspect
import json
import re
from pathlib import Path

import pytest

import sigboost_nb

NBS = Path(__file__).parents[1] / "nbs"
LAYERS = [
    "core",
    "io",
    "datasets",
    "devtools",
    "boosting texture forest",
    "clusters landmarks neighbours",
    "align",
    "atlas",
    "reference",
    "review",
    "cli",
    "guides benchmarks",
]
LAYER = {folder: i for i, row in enumerate(LAYERS) for folder in row.split()}
INNER = r"sigboost_nb\.(\w+)(?:\.| import )(\w+)"
PUBLIC = r"from sigboost_nb import"


def text_of(notebook):
    cells = json.loads(notebook.read_bytes())["cells"]
    return "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "code")


def imports_of(notebook):
    "The inner modules that it uses. Examples may draw on the data sets from any layer."
    cells = ["".join(c["source"]) for c in json.loads(notebook.read_bytes())["cells"]]
    exported = "\n".join(cell for cell in cells if cell.startswith("#| export"))
    assert "sigboost_nb.devtools" not in exported, "the wheel has no devtools"
    examples = [m for m in re.findall(INNER, text_of(notebook)) if m[0] != "datasets"]
    return re.findall(INNER, exported) + examples


@pytest.mark.parametrize("folder", LAYER)
def test_imports_point_down(folder):
    earlier, wrong = set(), []
    for notebook in sorted((NBS / folder).glob("*.ipynb")):
        code = text_of(notebook)
        if folder not in LAYERS[-1] and re.search(PUBLIC, code):
            wrong.append(f"{notebook.name} imports from the top of the package")
        for other, module in imports_of(notebook):
            if not (
                module in earlier if other == folder else LAYER[other] < LAYER[folder]
            ):
                wrong.append(f"{notebook.name} imports {other}.{module}")
        earlier.add(notebook.stem[3:])
    assert earlier and not wrong


def test_every_folder_has_a_layer():
    assert {path.parent.name for path in NBS.glob("[a-z]*/*.ipynb")} == set(LAYER)


def test_the_top_layer_exports_nothing_and_uses_public_names():
    tops = [path for top in LAYERS[-1].split() for path in (NBS / top).glob("*.ipynb")]
    for notebook in [NBS / "index.ipynb", *tops]:
        code = text_of(notebook)
        assert "#| export" not in code, notebook
        assert not {folder for folder, _ in re.findall(INNER, code)} & set(LAYER)


@pytest.mark.parametrize("name", sigboost_nb.__all__)
def test_public_names_keep_the_conventions(name):
    parameters = inspect.signature(getattr(sigboost_nb, name)).parameters
    assert not {"seed", "rng", "jobs", "workers"} & set(parameters)
    for option, default in {"random_state": 0, "n_jobs": -1}.items():
        assert option not in parameters or parameters[option].default == default
