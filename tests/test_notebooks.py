"""Run each notebook with nbdev, in a process of its own so that no state leaks."""

import multiprocessing
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
NBS = ROOT / "nbs"
NOTEBOOKS = sorted(NBS.glob("*.ipynb")) + sorted(NBS.glob("[a-z]*/*.ipynb"))

# Forking from a server that has imported the libraries saves seconds a notebook.
if sys.platform == "linux":
    PROCESSES = multiprocessing.get_context("forkserver")
    PROCESSES.set_forkserver_preload(
        ["nbdev.test", "matplotlib.pyplot", "numba", "pandas", "pytest", "scipy.stats"]
        + ["scipy.ndimage", "sklearn.cluster", "sklearn.ensemble", "tifffile"]
    )
else:
    PROCESSES = multiprocessing.get_context("spawn")


def run_cells(notebook, flags):
    from nbdev.test import test_nb

    passed, _ = test_nb(notebook, ["real", "slow"], flags, basepath=ROOT)
    sys.exit(not passed)


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda p: str(p.relative_to(NBS)))
def test_notebook(notebook, request):
    flags = ["real"] if request.config.getoption("real") else []
    has_real = "#| real" in notebook.read_text(encoding="utf-8")
    if flags and not has_real:
        pytest.skip("no real-data cells")
    if has_real and request.config.getoption("leave_real"):
        pytest.skip("runs with its real-data cells")
    process = PROCESSES.Process(target=run_cells, args=(notebook, flags))
    process.start()
    process.join()
    assert process.exitcode == 0, "the failing cell is in the captured stderr"
