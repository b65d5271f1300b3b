"""The `sigboost` command: its outputs, its failures, and runs that are cut short."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys

import numpy as np
import pytest
import tifffile
from PIL import Image

from sigboost_nb import TextureDetectors
from sigboost_nb.cli.main import PICTURES, run
from sigboost_nb.io.inputs import read_sections
from sigboost_nb.io.tables import read_table

COMMAND = [sys.executable, "-m", "sigboost_nb"]


def sigboost(*arguments):
    return run([str(argument) for argument in arguments])


def results(folder):
    "The bytes of each result in a folder."
    files = [path for path in folder.glob("[!.]*") if path.name != "run.json"]
    return {path.name: path.read_bytes() for path in files}


@pytest.fixture
def scans(brain, tmp_path):
    "A copy of the brain that a test may change."
    return shutil.copytree(brain, tmp_path / brain.name)


@pytest.fixture(scope="module")
def serial(brain, model, tmp_path_factory):
    out = tmp_path_factory.mktemp("serial")
    assert sigboost("detect", model, brain, "-o", out, "--jobs", 1) == 0
    return out


def test_help_loads_no_heavy_library():
    code = "import sys, sigboost_nb.cli.main; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_detect_writes_what_the_library_finds(brain, model, serial):
    detectors, table = (
        TextureDetectors.load(model),
        read_table(serial / "landmarks.csv"),
    )
    sections = read_sections(brain)
    assert list(dict.fromkeys(table["stem"])) == [section.name for section in sections]
    for section in sections:
        labels = tifffile.imread(serial / f"{section.name}.labels.tif")
        assert np.array_equal(labels, detectors.predict(section))
        listed = table.loc[table["stem"] == section.name, "label"].astype(int)
        assert set(listed) == set(labels[labels > 0])
        assert Image.open(serial / f"{section.name}.overlay.png").mode == "RGB"
    record = json.loads((serial / "run.json").read_text())["detect"]
    assert len(record["inputs"]) == 1 + len(sections) and record["sigboost_nb"]


def test_the_same_seed_gives_the_same_detectors(brain, model, serial, tmp_path):
    again = tmp_path / "again.npz"
    assert sigboost("learn", *sorted(brain.iterdir()), "-o", again, "--seed", 0) == 0
    assert sigboost("detect", again, brain, "-o", tmp_path / "out", "--jobs", 3) == 0
    assert results(tmp_path / "out") == results(serial)


def test_changes_are_redone_and_nothing_else(scans, model, tmp_path, capsys):
    command = "detect", model, scans, "-o", tmp_path / "out"
    assert sigboost(*command) == 0
    before = results(tmp_path / "out")
    shutil.copyfile(scans / "s1.tif", scans / "s2.tif")
    assert sigboost(*command) == 0 and "3 were up to date" in capsys.readouterr().out
    after = results(tmp_path / "out")
    assert after["s2.labels.tif"] == before["s1.labels.tif"] != before["s2.labels.tif"]
    assert sigboost(*command, "--threshold", 0.9) == 0
    assert "up to date" not in capsys.readouterr().out
    assert results(tmp_path / "out")["s1.labels.tif"] != before["s1.labels.tif"]


def test_bad_files_are_listed_and_cost_only_themselves(
    scans, model, serial, tmp_path, capsys
):
    (scans / "s20.tif").write_bytes((scans / "s1.tif").read_bytes()[:9000])
    (scans / "s21.png").write_text("not a picture")
    Image.new("L", (300, 200), 255).save(scans / "s22.jpg")
    for litter in ("._s1.tif", "Thumbs.db", "notes.txt"):
        (scans / litter).write_text("litter")
    causes = "s20.tif: cut short", "s21.png: not an image", "s22.jpg: blank"

    assert sigboost("learn", scans, "-o", tmp_path / "new.npz") == 1
    said = capsys.readouterr()
    errors = [line for line in said.err.splitlines() if "error: " in line]
    assert all(cause in line for cause, line in zip(causes, errors, strict=True))
    assert "Skipped 3" in said.out and not (tmp_path / "new.npz").exists()

    assert sigboost("detect", model, scans, "-o", tmp_path / "out") == 1
    said = capsys.readouterr()
    assert all(cause in said.out and cause in said.err for cause in causes)
    assert results(tmp_path / "out") == results(serial)


def test_a_manifest_from_a_spreadsheet_overrides(scans, model, tmp_path):
    assert sigboost("inspect", scans, "--spacing", 12.5) == 0
    table = read_table(manifest := scans / "sections.csv")
    assert table["z"].tolist()[::3] == ["12.5", "150.0"]
    table.loc[table["file"] == "s1.tif", ["section", "z", "flip"]] = "99", "-0.5", "x"
    table.loc[table["file"] == "s2.tif", "exclude"] = "TRUE"
    for column in ("z", "pixel_size"):
        table[column] = table[column].str.replace(".", ",")
    table.rename(columns=str.title).to_csv(
        manifest, sep=";", index=False, encoding="utf-8-sig", lineterminator="\r\n"
    )
    assert sigboost("detect", model, manifest, "-o", tmp_path / "out") == 0
    found = read_table(tmp_path / "out/landmarks.csv")
    assert "s2" not in set(found["stem"])
    assert found[["stem", "section", "z"]].iloc[-1].tolist() == ["s1", "99", "-0.5"]
    labels = tifffile.imread(tmp_path / "out/s1.labels.tif")  # on the file as it is
    assert (labels == TextureDetectors.load(model).predict(scans / "s1.tif")).all()


def test_two_animals_with_the_same_names(brain, scans, model, tmp_path):
    inputs = brain / "s1.tif", scans.rename(tmp_path / "Maus 2") / "s1.tif"
    assert sigboost("detect", model, *inputs, "-o", tmp_path / "out") == 0
    assert len(list(tmp_path.glob("out/*_s1.labels.tif"))) == 2


def test_a_bad_model_is_named(brain, model, tmp_path, capsys):
    bad, header = tmp_path / "bad.npz", {"kind": "detectors", "settings": {}}
    for write, cause in (
        (lambda: bad.write_bytes(model.read_bytes()[:999]), "damaged"),
        (lambda: np.savez(bad, header=np.array([print])), "damaged"),  # a pickle
        (lambda: np.savez(bad, header=json.dumps(header | {"version": 1})), "damaged"),
        (lambda: np.savez(bad, header=json.dumps(header | {"version": 99})), "newer"),
        (bad.unlink, "No such file"),
    ):
        write()
        assert sigboost("detect", bad, brain, "-o", tmp_path / "out") == 1
        (line,) = capsys.readouterr().err.splitlines()
        assert "bad.npz" in line and cause in line
    assert not (tmp_path / "out").exists()


def test_learn_overwrites_only_unreviewed_detectors(scans, model, tmp_path, capsys):
    shutil.copy(model, old := tmp_path / "old.npz")
    assert sigboost("learn", scans / "s1.tif", "-o", old) == 0
    reviewed = TextureDetectors.load(old)
    reviewed.reviewed_ = True
    reviewed.save(old)
    for path, cause in ((old, "review"), (scans / "s2.tif", "not a detector file")):
        before = path.read_bytes()
        assert sigboost("learn", scans, "-o", path) == 1
        assert cause in capsys.readouterr().err and path.read_bytes() == before


def test_a_full_disk_leaves_only_whole_files(brain, model, serial, tmp_path, capsys):
    room = iter(range(6))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        assert sigboost("detect", model, brain, "-o", tmp_path, "--jobs", 1) == 1
    said = capsys.readouterr().err
    assert "the disk is full" in said and f"{tmp_path}/s2." in said
    whole = {name: data for name, data in results(serial).items() if name[:3] == "s1."}
    assert results(tmp_path) == whole and not list(tmp_path.rglob("*.partial.*"))


# The real command, which signals itself while it writes the third section's labels.
STOPPING = """
import os, signal, sys, time
from sigboost_nb.cli.main import main

stop, fsync = int(sys.argv.pop(1)), os.fsync
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it

def fsync_or_stop(file):
    folder = os.scandir(sys.argv[-1] + "/.sigboost/staging")
    if any(f.inode() == os.fstat(file).st_ino and "s3.lab" in f.name for f in folder):
        os.kill(os.getpid(), stop)
        time.sleep(60)
    fsync(file)

os.fsync = fsync_or_stop
main()
"""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=lambda s: s.name)
def test_a_stopped_run_resumes(stop, brain, model, serial, tmp_path, capsys):
    arguments = ["detect", model, brain, "--jobs", "2", "-o", tmp_path]
    command = [sys.executable, "-c", STOPPING, str(stop.value), *arguments]
    stopped = subprocess.run(command, capture_output=True, text=True)
    assert stopped.returncode == (130 if stop == signal.SIGINT else -stop)
    assert "Traceback" not in stopped.stderr
    assert results(tmp_path).items() < results(serial).items()
    assert "landmarks.csv" not in results(tmp_path)
    assert sigboost(*arguments) == 0 and "up to date" in capsys.readouterr().out
    assert results(tmp_path) == results(serial)
    assert not list(tmp_path.rglob("*.partial.*"))


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_limits_hold_under_a_memory_cap(model, tmp_path):
    "Headers that claim 90 gigapixels, and 3 GB in one piece, with 2.5 GB to spend."
    for name, side in (("vast.tif", 300_000), ("large.tif", 31_000)):
        tifffile.imwrite(tmp_path / name, np.eye(16, dtype="f4"), compression="zlib")
        with tifffile.TiffFile(tmp_path / name, mode="r+") as tiff:
            tags = tiff.pages[0].tags
            for tag in ("ImageWidth", "ImageLength", "RowsPerStrip"):
                tags[tag].overwrite(side)
            tags["ImageDescription"].overwrite("")
    capped = ["sh", "-c", 'ulimit -v 2500000 && exec "$@"', "sh", *COMMAND]
    done = subprocess.run(
        [*capped, "detect", model, tmp_path, "-o", tmp_path / "out"],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "vast.tif: 300000 x 300000 pixels is past the limit" in done.stderr
    assert "large.tif: too large for the memory" in done.stderr


def test_demo(tmp_path):
    assert sigboost("demo", "-o", tmp_path) == 0
    assert all((tmp_path / name).stat().st_size > 20_000 for name in PICTURES)
    regions = read_table(tmp_path / "registered/regions.csv").set_index("name")
    most = regions["own_count"].astype(int).nlargest(2)
    assert list(most.index) == ["motor nucleus", "raphe"]
