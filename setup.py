"""Build the package from the metadata in settings.ini."""

from configparser import ConfigParser
from pathlib import Path

from setuptools import find_packages, setup

config = ConfigParser(default_section="", delimiters="=")
config.read("settings.ini", encoding="utf-8")
settings = config["DEFAULT"]

setup(
    version=settings["version"],
    description=settings["description"],
    long_description=Path("README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    license_expression=settings["license"],
    python_requires=">=" + settings["min_python"],
    install_requires=settings["requirements"].split(),
    extras_require={name: text.split() for name, text in config["extras"].items()},
    entry_points={"console_scripts": settings["console_scripts"].split()},
    # The tools that build and score the book are of no use to an installed package.
    packages=find_packages(include=["sigboost_nb*"], exclude=["*.devtools"]),
    package_data={"sigboost_nb": ["py.typed", "datasets/*.csv"]},
)
