"""Every public name explains its parameters, and has an example that runs."""

import doctest
import inspect
import re
from pathlib import Path

import numpy as np
import pytest

import sigboost_nb
from sigboost_nb.devtools.site import definition, methods_of

PAGE = (Path(__file__).parents[1] / "nbs/api.ipynb").read_text("utf-8")
LISTED = sorted(set(re.findall(r"\]\(#(\w+)\)", PAGE)))


def unexplained(function):
    parameters = set(inspect.signature(function).parameters) - {"self"}
    return parameters - set(re.findall(r"\w+", inspect.getdoc(function) or ""))


def test_the_api_page_lists_every_public_name():
    assert set(sigboost_nb.__all__) <= set(LISTED)


@pytest.mark.parametrize("name", LISTED)
def test_methods_explain_their_parameters(name):
    methods = methods_of(definition(name))
    assert all(map(inspect.getdoc, [definition(name), *methods.values()]))
    functions = {n: m for n, m in methods.items() if callable(m)}
    assert not {n: unexplained(m) for n, m in functions.items() if unexplained(m)}


@pytest.mark.parametrize("name", sigboost_nb.__all__)
def test_public_names_explain_themselves(name, tmp_path, monkeypatch):
    public = getattr(sigboost_nb, name)
    text = inspect.getdoc(public)
    assert not unexplained(public)
    assert inspect.isclass(public) or "\nReturns\n" in text

    monkeypatch.chdir(tmp_path)
    names = {"sb": sigboost_nb, "np": np}
    example = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    assert example.examples and not runner.run(example).failed
