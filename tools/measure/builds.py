"""Release builds of the working tree and of other revisions, with one and the same toolchain."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CURRENT = ROOT / "build/release"
SCRATCH = ROOT / "build/measure"
SHARED_SETTINGS = ("CMAKE_BUILD_TYPE", "CMAKE_CXX_COMPILER", "CMAKE_CXX_FLAGS", "xsimd_DIR", "GROVE_STATIC_RUNTIME", "GROVE_WERROR")


def output(*command: object, cwd: Path = ROOT) -> str:
    """Ends the program, with what the command printed, if it fails."""
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(words)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def run_tool(name: str, *arguments: str, **environment: str) -> None:
    if subprocess.run([ROOT / "tools" / name, *arguments], env=os.environ | environment).returncode:
        sys.exit(1)


def show_progress(text: str) -> None:
    """In place, and only on a terminal. An empty text clears the line."""
    if sys.stderr.isatty():
        print(f"\r{text}\x1b[K", end="", file=sys.stderr, flush=True)


def setting(name: str) -> str:
    found = re.search(rf"^{name}:\w+=(.*)$", (CURRENT / "CMakeCache.txt").read_text(), re.MULTILINE)
    return found[1] if found else ""


def build_working_tree() -> Path:
    run_tool("build", "release")
    SCRATCH.mkdir(exist_ok=True)
    return CURRENT / "grove"


def build_revision(revision: str) -> Path:
    """With the settings of the working tree, which has to be built first. It is kept for the next time."""
    commit = output("git", "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    source = SCRATCH / commit[:12]
    settings = [f"-D{name}={setting(name)}" for name in SHARED_SETTINGS]
    built_with, wanted = source / "built-with", "\n".join([output(setting("CMAKE_CXX_COMPILER"), "--version"), *settings])
    if not built_with.exists() or built_with.read_text() != wanted:
        shutil.rmtree(source, ignore_errors=True)
        source.mkdir()
        output("git", "archive", "--output", source / "source.tar", commit)
        output("tar", "-xf", "source.tar", cwd=source)
        run_tool("build", "release", *settings, GROVE_SOURCE=str(source))
        built_with.write_text(wanted)
    return source / "build/release/grove"


def available_kernels(grove: Path) -> list[str]:
    """Those that callgrind can run, fastest first. That leaves out AVX-512."""
    rows = [json.loads(line) for line in output(grove, "kernels", "--json").splitlines()]
    return [row["name"] for row in rows if row["status"] != "unavailable" and row["bits"] <= 256]


def toolchain(kernel: str) -> dict[str, str]:
    """Everything outside the source that an instruction count depends on."""
    xsimd = Path(setting("xsimd_DIR"), "xsimdConfigVersion.cmake").read_text()
    return {
        "compiler": output(setting("CMAKE_CXX_COMPILER"), "--version").splitlines()[0],
        "flags": f"{setting('CMAKE_BUILD_TYPE')} {setting('CMAKE_CXX_FLAGS')}".strip(),
        "cpu": platform.machine(),
        "kernel": kernel,
        "libc": " ".join(platform.libc_ver()),
        "xsimd": re.findall(r'PACKAGE_VERSION "([\d.]+)"', xsimd)[0],
        "libraries": output("pkgconf", "--modversion", "zlib", "libpng").replace("\n", " "),
        "valgrind": output("valgrind", "--version"),
    }
