"""Compiles the Go code into the C library that a wheel carries."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class GoLibraryHook(BuildHookInterface[Any]):
    """Runs `go build`, in the checkout or in the copy that a source distribution holds."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Build the library into the package, and tag the wheel for this platform and any Python 3."""
        if shutil.which("go") is None:
            raise RuntimeError("building cogarena needs Go (https://go.dev/dl/) and a C compiler on the PATH")
        root = Path(self.root)
        library = root / "src" / "cogarena" / "libcogarena.so"
        subprocess.run(
            [
                "go",
                "build",
                "-buildmode=c-shared",
                "-buildvcs=false",
                "-trimpath",
                "-ldflags=-s -w",
                "-o",
                library,
                "./python/native",
            ],
            cwd=root / "go" if (root / "go").is_dir() else root.parent,
            env={**os.environ, "CGO_ENABLED": "1"},
            check=True,
        )
        library.with_suffix(".h").unlink(missing_ok=True)
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
