import pytest
import tifffile

from sigboost_nb.cli.main import run
from sigboost_nb.datasets.synthetic import phantom_stack


def pytest_addoption(parser):
    parser.addoption(
        "--real",
        action="store_true",
        help="run the notebooks that have real-data cells, with those cells",
    )
    parser.addoption(
        "--leave-real",
        action="store_true",
        help="skip those notebooks, for a run with --real to cover",
    )


@pytest.fixture(scope="session")
def brain(tmp_path_factory):
    "A folder of four synthetic sections, numbered with gaps and without padding."
    folder = tmp_path_factory.mktemp("scans") / "Maus 1 ß"
    folder.mkdir()
    stack = phantom_stack(4, z_range=(1350, 1650))
    for number, section in zip((1, 2, 3, 12), stack, strict=True):
        size = {"resolution": (625, 625), "resolutionunit": "centimeter"}
        tifffile.imwrite(folder / f"s{number}.tif", section.pixels, **size)
    return folder


@pytest.fixture(scope="session")
def model(brain):
    "The file of detectors that `sigboost learn` makes of them."
    path = brain.with_name("detectors.npz")
    assert run(["learn", str(brain), "-o", str(path)]) == 0
    return path
