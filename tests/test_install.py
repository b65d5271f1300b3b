"""The package works where nothing beside it or in the home folder can be written."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import sigboost_nb

PROGRAM = """
import sigboost_nb.cli.main
from sigboost_nb.twice import twice
print(twice(21))
"""
KERNEL = """
from sigboost_nb.core.threads import kernel
@kernel
def twice(x):
    return 2 * x
"""


def test_a_read_only_install_with_no_home(tmp_path):
    package = tmp_path / "sigboost_nb"
    caches = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(sigboost_nb.__file__).parent, package, ignore=caches)
    (package / "twice.py").write_text(KERNEL)
    # Permissions do not bind root, but nobody can make a folder where a file is.
    for module in package.rglob("__init__.py"):
        module.with_name("__pycache__").touch()
    (home := tmp_path / "home").touch()
    settings = {
        k: v for k, v in os.environ.items() if not k.startswith(("XDG", "NUMBA"))
    }
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM],
        cwd=tmp_path,
        env=settings | {"HOME": str(home)},
        capture_output=True,
        text=True,
    )
    assert done.stdout == "42\n", done.stderr
    assert "NUMBA_CACHE_DIR" in done.stderr
