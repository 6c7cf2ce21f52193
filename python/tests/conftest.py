import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def missing(why):
    (pytest.fail if os.environ.get("COGARENA_REQUIRE_ALL") else pytest.skip)(why)


@pytest.fixture(params=["lantern", "tandem", "cooking"])
def game(request):
    return request.param


@pytest.fixture(scope="session")
def cli(tmp_path_factory):
    """The path of the cogarena command, built from this checkout."""
    if shutil.which("go") is None:
        missing("needs go on the PATH")
    path = tmp_path_factory.mktemp("bin") / "cogarena"
    subprocess.run(["go", "build", "-o", path, "./cmd/cogarena"], cwd=ROOT, check=True)
    return path
