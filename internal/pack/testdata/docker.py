"""A stand-in for the docker command that runs an image's files as local processes.

It has only what the platform's certifier and builder call. State lives in the
folder named by STANDIN_STATE. A container gets its image's environment and no
other; mounts and the game's network alias become local paths and a loopback port.
"""

import argparse
import hashlib
import json
import os
import signal
import socket
import subprocess
import sys
import tarfile
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

STATE = Path(os.environ["STANDIN_STATE"])
Record = dict[str, Any]


def record_path(kind: str, name: str) -> Path:
    return STATE / f"{kind}-{quote(name, safe='')}.json"


def read(kind: str, name: str) -> Record:
    path = record_path(kind, name)
    if not path.exists():
        sys.exit(f"No such {kind}: {name}")
    return json.loads(path.read_text())


def write(kind: str, name: str, record: Record) -> None:
    staged = STATE / f"staged-{os.getpid()}"
    staged.write_text(json.dumps(record))
    staged.replace(record_path(kind, name))


def load(archive_path: str) -> Record:
    """Unpack an archive, with the checks that an engine makes."""
    with tarfile.open(archive_path) as archive:
        (entry,) = json.load(archive.extractfile("manifest.json"))
        config_bytes = archive.extractfile(entry["Config"]).read()
        config, digest = json.loads(config_bytes), hashlib.sha256(config_bytes).hexdigest()
        root = STATE / digest
        for layer, diff_id in zip(entry["Layers"], config["rootfs"]["diff_ids"], strict=True):
            with tarfile.open(fileobj=archive.extractfile(layer)) as files:
                files.extractall(root, filter="tar")
                files.fileobj.seek(0)
                if diff_id != "sha256:" + hashlib.sha256(files.fileobj.read()).hexdigest():
                    sys.exit(f"layer {layer} does not match its digest")
    image = {
        "Id": f"sha256:{digest}",
        "Os": config["os"],
        "Architecture": config["architecture"],
        "Config": config["config"],
        "root": str(root),
    }
    for tag in entry["RepoTags"]:
        write("image", tag, image)
    return image


def create(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for flag in ("--name", "--network", "--network-alias", "--entrypoint", "-p", "--cpus", "--memory", "--memory-swap"):
        parser.add_argument(flag)
    for flag in ("-e", "-v"):
        parser.add_argument(flag, action="append", default=[])
    parser.add_argument("image")
    parser.add_argument("command", nargs="*")
    options = parser.parse_args(arguments)

    image = read("image", options.image)
    env = dict(pair.split("=", 1) for pair in image["Config"]["Env"] + options.e)
    mounts = {}
    for volume in options.v:
        source, target = volume.split(":")[:2] if ":" in volume else (str(STATE / options.name), volume)
        Path(source).mkdir(exist_ok=True)
        mounts[target] = source
        env = {key: value.replace(f"file://{target}/", f"file://{source}/") for key, value in env.items()}
    if options.p:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            env |= {"COGAME_HOST": "127.0.0.1", "COGAME_PORT": str(probe.getsockname()[1])}
        write("alias", options.network_alias, {"port": env["COGAME_PORT"]})
    command = [options.entrypoint, *options.command] if options.entrypoint else image["Config"]["Cmd"]
    write("container", options.name, {"image": image, "command": command, "env": env, "mounts": mounts})


def start(name: str) -> None:
    container = read("container", name)
    env = container["env"]
    for key in ("COWORLD_PLAYER_WS_URL", "COGAMES_ENGINE_WS_URL"):
        if key in env:
            host = env[key].split("/")[2]
            env[key] = env[key].replace(host, "127.0.0.1:" + read("alias", host.split(":")[0])["port"])
    root = container["image"]["root"]
    process = subprocess.Popen(container["command"], executable=root + container["command"][0], env=env, cwd=root)
    write("container", name, container | {"pid": process.pid})
    status = process.wait()
    write("container", name, container | {"exit": status, "finished": datetime.now(UTC).isoformat()})
    sys.exit(status)


def inspect(name: str) -> Record:
    container = read("container", name)
    state = {
        "Status": "running" if "pid" in container else "exited" if "exit" in container else "created",
        "Running": "pid" in container,
        "ExitCode": container.get("exit", 0),
        "OOMKilled": False,
        "Error": "",
        "FinishedAt": container.get("finished", ""),
    }
    return {"Id": name, "Image": container["image"]["Id"], "State": state}


def copy_out(source: str) -> None:
    name, path = source.split(":")
    ((target, mounted),) = read("container", name)["mounts"].items()
    with tarfile.open(fileobj=sys.stdout.buffer, mode="w|") as archive:
        archive.add(mounted + path.removeprefix(target), arcname=Path(path).name)


def compose(path: Path, action: str) -> None:
    import yaml

    project = yaml.safe_load(path.read_text())
    if action == "config":
        print(json.dumps(project))
    elif action == "build":
        # There is no builder here. The test runs the Dockerfile's command itself, and names a ready image.
        for service in project["services"].values():
            if not (path.parent / service["build"]["context"] / "Dockerfile").is_file():
                sys.exit("the build context has no Dockerfile")
            write("image", service["image"], load(os.environ["STANDIN_BUILT"]))


def main(arguments: list[str]) -> None:
    match arguments:
        case ["load", "-i", path]:
            load(path)
        case ["image", "inspect", "--format", "{{.Id}}", tag]:
            print(read("image", tag)["Id"])
        case ["image", "inspect", tag]:
            print(json.dumps([read("image", tag)]))
        case ["tag", source, tag]:
            write("image", tag, read("image", source))
        case ["compose", "-f", path, action, *_]:
            compose(Path(path), action)
        case ["create", *rest]:
            create(rest)
        case ["start", "--attach", name]:
            start(name)
        case ["port", name, _]:
            print("127.0.0.1:" + read("container", name)["env"]["COGAME_PORT"])
        case ["inspect", name]:
            print(json.dumps([inspect(name)]))
        case ["cp", source, "-"]:
            copy_out(source)
        case ["stop" | "rm", *_, name]:
            if pid := read("container", name).get("pid"):
                os.kill(pid, signal.SIGKILL)
        case ["network", "inspect", _] | ["cp", _, _]:
            pass  # Loopback is the network, and a volume's folder is made with its container.
        case _:
            sys.exit(f"the stand-in has no docker {' '.join(arguments)}")


if __name__ == "__main__":
    main(sys.argv[1:])
