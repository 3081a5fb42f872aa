"""What `sam build` makes: for arm64 as deployed, and for this machine, where it can run."""

import json
import os
import platform
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import translator
from tests.support.processes import RUNTIME, aws_on_a_socket
from tests.support.samples import ROOT, SAMPLES, function_of, sample_tenant, succeeded

pytestmark = pytest.mark.slow

SAM = ROOT / ".venv-sam/bin/sam"
ELF_MACHINE, AARCH64 = slice(18, 20), (183).to_bytes(2, "little")


@pytest.fixture(scope="module")
def sam(run, tmp_path_factory):
    offline = {"AWS_ACCESS_KEY_ID": "none", "AWS_SECRET_ACCESS_KEY": "none", "AWS_EC2_METADATA_DISABLED": "true"}
    offline |= {"AWS_ENDPOINT_URL": "http://127.0.0.1:1", "AWS_DEFAULT_REGION": "us-east-1", "SAM_CLI_TELEMETRY": "0"}
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(ROOT / "template.yaml", folder)
    for part in ("functions", "shared"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    return lambda *arguments, **settings: run(SAM, *arguments, cwd=folder, env=os.environ | offline | settings)


def test_the_template_is_valid(sam):
    assert "is a valid SAM Template" in sam("validate", "--lint")


def test_sams_own_translator_agrees_with_the_one_that_the_tests_use():
    """The newest translator holds pydantic below the layer's version, so the tests import an earlier one."""
    text, program = (ROOT / "template.yaml").read_text(), [SAM.with_name("python"), translator.__file__]
    assert json.loads(subprocess.check_output(program, input=text, text=True)) == translator.translate(text)


def test_the_layer_is_built_for_arm64(sam, tmp_path):
    sam("build", "--build-dir", tmp_path)
    libraries = list(tmp_path.rglob("*.so"))
    assert any("pydantic_core" in library.name for library in libraries)
    assert {library.read_bytes()[ELF_MACHINE] for library in libraries} == {AARCH64}
    assert list(tmp_path.glob("SharedLayer/python/thumbtally/__pycache__/wiring.cpython-313.pyc"))


def test_each_built_function_handles_its_samples_with_only_the_layer(sam, run, open_stack, tmp_path):
    build = tmp_path / "build"
    sam("build", "--build-dir", build, LAYER_ARCH=platform.machine())
    python = Path(run("python3.13", "-c", "import sys; print(sys.executable)").strip())

    with open_stack() as stack, aws_on_a_socket(stack) as aws:
        sample_tenant(stack)
        for name, function in stack.template.functions.items():
            settings = function.environment | aws | {"PYTHONPATH": f"{build}/SharedLayer/python"}
            samples = [sample for sample in SAMPLES if function_of(sample) == name]
            printed = run(python, "-S", "-c", RUNTIME, function.handler, *samples, cwd=build / name, env=settings)
            results = json.loads(printed.splitlines()[-1])
            assert len(results) == len(samples) > 0
            assert [result for result in results if not succeeded(result)] == []
