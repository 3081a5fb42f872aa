"""Running Node, npm and tsc on the TypeScript client."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tests.support.tools import missing

PACKAGE = Path(__file__).resolve().parents[2] / "clients" / "typescript"
PROGRAMS = Path(__file__).with_name("programs")
TSC = PACKAGE / "node_modules" / "typescript" / "bin" / "tsc"


def require_tools():
    if not shutil.which("node") or not shutil.which("npm"):
        missing("needs node and npm on the PATH")
    if not TSC.exists():
        missing("needs `npm ci --prefix clients/typescript`")


def attempt(words, folder, **variables):
    """Only the test's own THUMBTALLY_ variables reach the program."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("THUMBTALLY_")}
    environment = {**inherited, "npm_config_update_notifier": "false", **variables}
    return subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True, timeout=300, check=False)


def run(words, folder, **variables):
    """The output of a command that must succeed."""
    result = attempt(words, folder, **variables)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def copy_of_package(folder):
    """Tests build and generate in a copy, so that they change nothing in the checkout."""
    require_tools()
    copy = folder / "typescript"
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("node_modules", "dist", "*.tgz"))
    (copy / "node_modules").symlink_to(PACKAGE / "node_modules")
    shutil.copy(PACKAGE.with_name("openapi.json"), folder)
    return copy


@dataclass
class NodeApp:
    folder: Path

    def add(self, name, source):
        (self.folder / name).write_text(source, encoding="utf-8")

    def add_program(self, name):
        shutil.copy(PROGRAMS / name, self.folder)

    def node(self, *arguments, **variables):
        return run(["node", *arguments], self.folder, **variables)

    def tsc(self, *arguments):
        """The result of compiling with --strict, which also checks the package's own declarations."""
        strict = ["--strict", "--target", "es2022", "--module", "nodenext", "--skipDefaultLibCheck"]
        return attempt(["node", TSC, *strict, *arguments], self.folder)
