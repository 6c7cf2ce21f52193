import os
import shutil
import subprocess
import tomllib
from pathlib import Path

from conftest import ROOT, missing


def test_the_source_distribution_carries_every_go_package_that_the_library_needs():
    if shutil.which("go") is None:
        missing("needs go on the PATH")
    listed = subprocess.run(
        ["go", "list", "-deps", "-f", "{{if and .Module .Module.Main}}{{.Dir}}{{end}}", "./python/native"],
        cwd=ROOT,
        env={**os.environ, "CGO_ENABLED": "1"},
        check=True,
        capture_output=True,
        text=True,
    ).stdout.splitlines()
    project = tomllib.loads((ROOT / "python" / "pyproject.toml").read_text())
    included = project["tool"]["hatch"]["build"]["targets"]["sdist"]["force-include"]
    carried = [(ROOT / "python" / source).resolve() for source in included]
    needed = [Path(folder).resolve() for folder in listed if folder]
    assert needed
    assert [folder for folder in needed if not any(map(folder.is_relative_to, carried))] == []
