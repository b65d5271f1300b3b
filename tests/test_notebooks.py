"""Run each notebook in a process of its own, since nbdev-test leaks state."""

import subprocess
import sysconfig
from pathlib import Path

import pytest

NBS = Path(__file__).parents[1] / "nbs"
NOTEBOOKS = sorted(NBS.glob("*.ipynb")) + sorted(NBS.glob("[a-z]*/*.ipynb"))


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda p: str(p.relative_to(NBS)))
def test_notebook(notebook, request):
    command = [Path(sysconfig.get_path("scripts"), "nbdev-test"), notebook]
    if request.config.getoption("real"):
        if "#| real" not in notebook.read_text(encoding="utf-8"):
            pytest.skip("no real-data cells")
        command += ["--flags", "real"]
    run = subprocess.run(command, capture_output=True, text=True)
    # nbdev-test also exits with 0 when it has run nothing.
    assert run.returncode == 0 and "Success." in run.stdout, run.stdout + run.stderr
