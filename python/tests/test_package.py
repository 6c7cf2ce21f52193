"""`cogarena package` makes a run_player program into a folder that plays with nothing else."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from importlib import metadata

import numpy as np
import pytest

PLAYER = """
import json, os, sys
import numpy as np
import cogarena
from nets import linear

if os.path.exists(".env"):
    open(".env").read()
UNUSED_TODAY = "other.onnx"
settings = json.load(open("settings.json"))
json.dump(settings, open("settings.json", "w"))
open("log.txt", "a").write("started")
weights, bias = np.load(f"saved/{settings['step']}.npy"), np.load(sys.argv[1])
cogarena.run_player("tandem", lambda observation, info: linear.act(weights, bias, observation))
"""


@pytest.fixture
def project(tmp_path):
    texts = {
        "play.py": PLAYER,
        "src/nets/__init__.py": "",
        "src/nets/linear.py": "def act(weights, bias, observation): return weights @ observation + bias",
        "src/nets/later.py": "",
        "settings.json": '{"step": 7}',
        "other.onnx": "",
        "train.py": "",
        ".env": "NAME=value",
        "saved/6.npy": "",
    }
    for name, text in texts.items():
        (tmp_path / "project" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "project" / name).write_text(text)
    np.save(tmp_path / "project/saved/7.npy", np.random.default_rng(0).normal(0, 0.05, (6, 192)))
    np.save(tmp_path / "project/bias.npy", [1, 0, 0.5, 0, 0, 0])
    return tmp_path / "project"


def package(cli, project, command):
    arguments = [cli, "package", "tandem", f"--policy=exec:{command}", "--out=../out"]
    return subprocess.run(arguments, cwd=project, capture_output=True, text=True, timeout=300)


def test_the_dockerfile_gives_a_player_that_scores_as_the_original(cli, project, tmp_path):
    command = "PYTHONPATH=src " + shlex.join([sys.executable, "play.py", str(project / "bias.npy")])
    packaged = package(cli, project, command)
    assert packaged.returncode == 0, packaged.stderr
    assert re.fullmatch(r"docker build .*--tag (\S+) ../out\ncoworld upload-policy \1 --name play\n", packaged.stdout)
    assert "Left out .env" in packaged.stderr
    out, root = tmp_path / "out", tmp_path / "root"
    copied = {str(path.relative_to(out / "program")) for path in (out / "program").rglob("*") if path.is_file()}
    nets = {f"src/nets/{name}.py" for name in ("__init__", "linear", "later")}
    assert copied == {"play.py", "settings.json", "saved/7.npy", "bias.npy", "other.onnx", *nets}
    requirements = (out / "requirements.txt").read_text().split()
    assert f"numpy=={np.__version__}" in requirements
    assert not [line for line in requirements if line.startswith(("cogarena", "pytest"))]

    playing = ["play", "tandem", "--seed=3", "--json"]
    expected = json.loads(subprocess.check_output([cli, *playing, f"exec:{command}", "mule"], cwd=project))["scores"]
    shutil.rmtree(project)

    # The image's steps, in a folder. In place of pip, the wheel is unpacked and the requirements are linked to.
    shutil.copytree(out / "program", root / "program")
    [wheel] = (out / "wheels").iterdir()
    zipfile.ZipFile(wheel).extractall(root / "site")
    assert metadata.Distribution.at(next((root / "site").glob("*.dist-info"))).version == wheel.name.split("-")[1]
    for dist in (metadata.distribution(line.split("==")[0]) for line in requirements):
        for top in {path.parts[0] for path in dist.files} - {"..", "__pycache__"}:
            if not (root / "site" / top).exists():
                (root / "site" / top).symlink_to(dist.locate_file(top))
    steps = [line.split(" ", 1) for line in (out / "Dockerfile").read_text().splitlines()]
    assert ["FROM", "python:{}.{}-slim".format(*sys.version_info)] in steps
    variables = dict(shlex.split(rest)[0].split("=", 1) for step, rest in steps if step == "ENV")
    variables["PYTHONPATH"] = os.pathsep.join([f"{root}{variables['PYTHONPATH']}", str(root / "site")])
    interpreter, *arguments = json.loads(dict(steps)["CMD"])
    assert interpreter == "python"
    image = shlex.join(["env", *map("=".join, variables.items()), sys.executable, "-S", *arguments])
    folder = f"{root}{json.loads(dict(steps)['WORKDIR'])}"
    results = subprocess.check_output([cli, *playing, f"exec:{image}", "mule"], cwd=folder)
    assert json.loads(results)["scores"] == expected


@pytest.mark.parametrize(
    ("bias", "message"),
    [
        ("np.load(os.environ['HOME'] + '/project/bias.npy')", "finds bias.npy by a path that an image will not have"),
        ("np.load(os.environ.get('BIAS', 'usual.npy'))", "reads bias.npy here, but a copy of it does not"),
        ("np.load('bias.npy') * ('BIAS' in os.environ)", "plays otherwise than it does here"),
        ("np.load('bias.npy') * os.path.exists('.env')", "plays otherwise than it does here"),
    ],
)
def test_a_program_that_would_differ_in_an_image_is_refused(cli, project, tmp_path, monkeypatch, bias, message):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("BIAS", "bias.npy")
    np.save(project / "usual.npy", np.zeros(6))
    (project / "play.py").write_text(PLAYER.replace("np.load(sys.argv[1])", bias))
    packaged = package(cli, project, "PYTHONPATH=src " + shlex.join([sys.executable, "play.py"]))
    assert packaged.returncode == 2
    assert message in packaged.stderr
    assert not list((tmp_path / "out").iterdir())


def test_a_program_that_plays_at_random_is_packaged_under_its_script_s_name(cli, project):
    (project / "my player.py").write_text(
        PLAYER.replace("np.load(sys.argv[1])", "np.random.rand(6) + [0, 0, 1, 0, 0, 0]")
    )
    packaged = package(cli, project, "cd . && PYTHONPATH=src " + shlex.join([sys.executable, "my player.py"]))
    assert packaged.returncode == 0, packaged.stderr
    assert "The two episodes differ" in packaged.stderr
    assert packaged.stdout.endswith(" --name my-player\n")
