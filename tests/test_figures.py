"""Each figure on the front page is in the saved output of the notebook it cites."""

import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
NUMBER = r"(?<![\w.])\d+(?:\.\d+)?"


def cells_of(notebook):
    return json.loads((ROOT / "nbs" / notebook).read_bytes())["cells"]


def headline_rows():
    text = "\n".join("".join(cell["source"]) for cell in cells_of("index.ipynb"))
    section = text.partition("## How well it works")[2].partition("\n## ")[0]
    return [row.split("|")[1:-1] for row in re.findall(r"(?m)^\|.*\|$", section)[2:]]


def saved_numbers(notebook):
    outputs = [out for cell in cells_of(notebook) for out in cell.get("outputs", [])]
    texts = [o.get("text") or o.get("data", {}).get("text/plain", []) for o in outputs]
    return [*map(float, re.findall(NUMBER, " ".join(map("".join, texts))))]


@pytest.mark.parametrize("row", headline_rows(), ids=lambda row: row[0].strip()[:40])
def test_a_headline_figure_is_a_saved_one(row):
    _, ours, peer, method = row
    saved = saved_numbers(re.search(r"\(([\w/]+\.ipynb)", method)[1])
    readme = (ROOT / "README.md").read_text("utf-8")
    assert ours.strip() in readme and (figures := re.findall(NUMBER, ours + peer))
    for figure in figures:
        digits = len(figure.partition(".")[2])
        assert figure in {f"{number:.{digits}f}" for number in saved}
