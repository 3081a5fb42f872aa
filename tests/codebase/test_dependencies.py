"""Each package declares what its source imports, and nothing else."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
NEEDED_WITHOUT_AN_IMPORT = {"tzdata"}  # zoneinfo reads it where the system has no time zones


def imported(folders):
    """The distributions that provide what these folders import."""
    modules = set()
    for file in (file for folder in folders for file in folder.rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    outside = {name.partition(".")[0] for name in modules if not name.startswith("thumbtally")}
    providers = packages_distributions()
    return {canonicalize_name(providers[name][0]) for name in outside - sys.stdlib_module_names}


def names(requirements):
    return {canonicalize_name(Requirement(text).name) for text in requirements}


@pytest.mark.parametrize("folder", [".", "clients/python"])
def test_dependencies_are_what_is_imported(folder):
    settings = tomllib.loads((ROOT / folder / "pyproject.toml").read_text())
    project, wheel = settings["project"], settings["tool"]["hatch"]["build"]["targets"]["wheel"]
    used = imported(ROOT / folder / source for source in [*wheel["packages"], *wheel["force-include"]])
    extras = [names(listed) for extra, listed in project.get("optional-dependencies", {}).items() if extra != "dev"]
    assert used.difference(*extras) == names(project["dependencies"]) - NEEDED_WITHOUT_AN_IMPORT
