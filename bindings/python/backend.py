"""Builds the Python package. An sdist gets a configure script, and a wheel the library.

auditwheel then copies the libraries that ours links to into the wheel, so that it needs only a driver.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import hatchling.build
from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.builders.sdist import SdistBuilder

LIBRARY = "libsparsegpu.so.0"
TOOLS = (
    "gcc, make, zlib1g-dev and ocl-icd-opencl-dev, and from git also autoconf, automake and libtool"
)


def run(folder: Path, *command: str) -> None:
    try:
        subprocess.run(command, cwd=folder, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{error}\nOn Debian or Ubuntu the build needs {TOOLS}.")


def files_in(folder: Path) -> set[Path]:
    return {
        path for path in folder.rglob("*") if path.is_file() and "autom4te.cache" not in path.parts
    }


def prepare(root: Path, copy: Path) -> set[Path]:
    """Copies the sources, whose own folder may be configured already. Gives what autoreconf adds."""
    if (root / "PKG-INFO").exists():
        shutil.copytree(root, copy, dirs_exist_ok=True)
        for path in files_in(copy):
            os.utime(path, (0, 1 << 30))  # or make would take the order of unpacking for changes
        return set()
    for file in SdistBuilder(str(root)).recurse_included_files():
        (copy / file.relative_path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file.path, copy / file.relative_path)
    sources = files_in(copy)
    run(copy, "autoreconf", "--install")
    return files_in(copy) - sources


class Hook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = TemporaryDirectory()
        copy = Path(self.scratch.name)
        generated = prepare(Path(self.root), copy)
        if self.target_name == "sdist":
            build_data["force_include"] |= {
                str(path): str(path.relative_to(copy)) for path in generated
            }
            return
        run(
            copy,
            "sh",
            "configure",
            "--quiet",
            "--disable-static",
            "--disable-dependency-tracking",
            f"CFLAGS={os.environ.get('CFLAGS', '-O2')}",
        )
        run(copy, "make", "--silent", f"-j{len(os.sched_getaffinity(0))}", "libsparsegpu.la")
        build_data["force_include"][str((copy / ".libs" / LIBRARY).resolve())] = (
            f"sparsegpu/{LIBRARY}"
        )
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()


build_sdist = hatchling.build.build_sdist


def build_wheel(
    wheel_directory: str, config_settings: Any = None, metadata_directory: str | None = None
) -> str:
    with TemporaryDirectory() as scratch:
        plain = hatchling.build.build_wheel(scratch, config_settings, metadata_directory)
        run(Path(scratch), sys.executable, "-m", "auditwheel", "repair", "--wheel-dir=whole", plain)
        (whole,) = Path(scratch, "whole").iterdir()
        shutil.copy(whole, wheel_directory)
        return whole.name
