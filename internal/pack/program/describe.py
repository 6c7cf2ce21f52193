"""Says what a traced program is made of, in JSON. It is run by the program's own Python: describe.py TRACE."""

from __future__ import annotations

import ast
import csv
import json
import re
import sys
import sysconfig
from importlib import metadata
from pathlib import Path
from typing import Any

SITE_FOLDERS = {"site-packages", "dist-packages"}
SYSTEM = [
    *map(Path, ["/proc", "/sys", "/dev", "/etc", "/lib", "/usr/lib", "/usr/share", "/System", "/Library"]),
    *(Path(prefix, folder) for prefix in {sys.prefix, sys.base_prefix} for folder in ["lib", "share", "ssl"]),
    Path(sysconfig.get_path("stdlib")),
    Path(__file__).parent,
]
CODE = {".py", ".so", ".pyd"}
# Libraries open such files from compiled code, where no trace sees them.
WEIGHTS = re.compile(r"[^\n\0]{1,200}\.(bin|ckpt|gguf|h5|keras|msgpack|np[yz]|onnx|pth?|safetensors|tflite|ubj)")
LIBRARY = "libcogarena.so"


def site_of(path: Path) -> Path | None:
    return next((folder for folder in path.parents if folder.name in SITE_FOLDERS), None)


def within(path: Path, folders: list[Path]) -> bool:
    return any(folder in path.parents for folder in folders)


def source_of(path: Path) -> Path:
    cached = path.parent.name == "__pycache__" and path.suffix == ".pyc"
    return path.parent.parent / (path.name.split(".")[0] + ".py") if cached else path


def package_of(module: Path) -> Path | None:
    """Return the outermost regular package that holds a module."""
    package = None
    for folder in module.parents:
        if not (folder / "__init__.py").is_file():
            break
        package = folder
    return package


def named_weights(module: Path) -> set[Path]:
    try:
        nodes = ast.walk(ast.parse(module.read_bytes()))
    except (SyntaxError, ValueError):
        return set()
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    found = (folder / text for text in filter(WEIGHTS.fullmatch, texts) for folder in (Path.cwd(), module.parent))
    return {path for path in found if path.is_file()}


def wheel(dist: metadata.Distribution, site: Path, files: list[Path]) -> dict[str, Any]:
    kept = ["METADATA", "entry_points.txt", *(f"licenses/{name}" for name in dist.metadata.get_all("License-File", []))]
    return {
        "name": dist.metadata["Name"],
        "version": dist.version,
        "info": {name: text for name in kept if (text := dist.read_text(name))},
        "files": {path.relative_to(site).as_posix(): str(path) for path in files if "__pycache__" not in path.parts},
    }


def installed(site: Path, used: set[Path], described: dict[str, Any]) -> None:
    """Add the distributions of a site folder whose code was used."""
    tops = {path.relative_to(site).parts[0].split(".")[0] for path in used}
    for dist in metadata.distributions(path=[str(site)]):
        names = [row[0] for row in csv.reader((dist.read_text("RECORD") or "").splitlines()) if row]
        files = [site / name for name in names if not name.startswith("..") and ".dist-info/" not in name]
        listed = set((dist.read_text("top_level.txt") or "").split())
        if used.isdisjoint(files) if names else tops.isdisjoint(listed):
            continue
        # An index may have somebody else's package under the name of one that came from elsewhere.
        if dist.read_text("direct_url.json") and (dist.read_text("INSTALLER") or "").strip() != "conda":
            described["wheels"].append(wheel(dist, site, files))
        else:
            described["requirements"].append(f"{dist.metadata['Name']}=={dist.version.split('+')[0]}")


def describe(trace: list[list[str]]) -> dict[str, Any]:
    # A file that is read and then saved again is an input all the same.
    first_use = {source_of(Path(path)): kind for kind, path in reversed(trace) if kind in ("read", "wrote")}
    written = {path for path, kind in first_use.items() if kind == "wrote"}
    read = {path for path in first_use.keys() - written if path.is_file()}
    described: dict[str, Any] = {"version": "{}.{}".format(*sys.version_info), "requirements": [], "wheels": []}

    # However cogarena was installed, no index has it.
    for ours in {path.parent for path in read if path.with_name(LIBRARY).is_file()}:
        beside = metadata.distributions(name="cogarena", path=[str(ours.parent), *sys.path])
        files = [path for path in ours.rglob("*") if path.is_file()]
        dist = next(iter(beside), None) or sys.exit(f"cogarena was imported from {ours}, but is not installed")
        described["wheels"].append(wheel(dist, ours.parent, files))
        read -= set(files)
    for site in filter(None, set(map(site_of, read))):
        installed(site, {path for path in read if site_of(path) == site and path.suffix in CODE}, described)

    own = {path for path in read if not site_of(path) and not within(path, SYSTEM)}
    own = {path for path in own if not path.parent.name.endswith((".egg-info", ".dist-info"))}
    modules = {path for path in own if path.suffix == ".py"}
    packages = set(filter(None, map(package_of, modules)))
    # A package may import more of itself in other episodes.
    modules |= {path for package in packages for path in package.rglob("*.py")}
    roots = [Path(path) for kind, path in trace if kind == "path" and any(within(m, [Path(path)]) for m in modules)]
    return {
        **described,
        "read": sorted(map(str, own)),
        "mentioned": sorted(map(str, modules.union(*map(named_weights, modules)) - own - written)),
        "import_roots": list(dict.fromkeys(map(str, [*roots, *sorted(package.parent for package in packages)]))),
    }


if __name__ == "__main__":
    json.dump(describe(list(map(json.loads, Path(sys.argv[1]).read_text().splitlines()))), sys.stdout)
