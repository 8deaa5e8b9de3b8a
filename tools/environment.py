"""Create or update ./.conda, then run a command in it: `python3 tools/environment.py [--browser] [COMMAND...]`.

This runs before anything is installed, so it needs only the standard library.
"""

from __future__ import annotations

import fcntl
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PREFIX = ROOT / ".conda"
LOCK = "requirements.lock"
CHANNEL = "conda-forge"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
FONTS = Path("/usr/share/fonts/truetype/liberation")

_RATTLER = """
import asyncio, sys
import rattler

async def main(prefix, channel, *specs):
    records = await rattler.solve([channel], specs, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, show_progress=False)

asyncio.run(main(*sys.argv[1:]))
"""
# Quarto finds its own tools only through the variables that these scripts set.
_ACTIVATED = 'for f in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do [ -f "$f" ] && . "$f"; done; exec "$@"'


def browser_program() -> str | None:
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def say(message: str) -> None:
    print(f"environment: {message}", file=sys.stderr, flush=True)


def run(*command: str | Path, **variables: str) -> None:
    subprocess.run(command, check=True, cwd=ROOT, env={**os.environ, **variables}, stdout=sys.stderr)


def conda_specs() -> list[str]:
    listed = (ROOT / "environment.yml").read_text().split("dependencies:")[1]
    return [spec.strip() for spec in re.findall(r"^\s*- ([^#\n]+)", listed, re.MULTILINE)]


def install_programs() -> None:
    """Python and Quarto. An environment that is already there is updated in place."""
    manager = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    say(f"installing {', '.join(conda_specs())} with {manager or 'py-rattler'}")
    if manager:
        verb = "install" if (PREFIX / "conda-meta").is_dir() else "create"
        run(manager, verb, "-y", "-q", "-p", PREFIX, "--override-channels", "-c", CHANNEL, *conda_specs())
        return
    with tempfile.TemporaryDirectory() as scratch:
        python = sys.executable
        if subprocess.run([python, "-m", "pip", "--version"], capture_output=True).returncode:
            run(python, "-m", "venv", f"{scratch}/venv")
            python = f"{scratch}/venv/bin/python"
        run(python, "-m", "pip", "install", "-qq", "--target", f"{scratch}/lib", "py-rattler")
        run(python, "-c", _RATTLER, PREFIX, CHANNEL, *conda_specs(), PYTHONPATH=f"{scratch}/lib")


def install_packages() -> None:
    say("installing the project and its Python packages")
    install = ("install", "-qq", "--no-compile", "--constraint", LOCK, "--editable", ".[lab,test]")
    run(PREFIX / "bin/python", "-m", "pip", *install, PYTHONNOUSERSITE="1")


def update() -> None:
    """Each step leaves the hash of what it installed from, and runs again when that has changed."""
    programs, packages = PREFIX / "programs.sha256", PREFIX / "packages.sha256"
    wanted = hashlib.sha256((ROOT / "environment.yml").read_bytes())
    made_by_hand = not programs.exists() and all(
        (PREFIX / "bin" / name).exists() for name in ("python", "quarto", "pip")
    )
    if not made_by_hand and not _holds(programs, wanted.hexdigest()):
        install_programs()
    programs.write_text(wanted.hexdigest())
    wanted.update((ROOT / "pyproject.toml").read_bytes() + (ROOT / LOCK).read_bytes())
    if not _holds(packages, wanted.hexdigest()):
        install_packages()
        packages.write_text(wanted.hexdigest())


def _holds(stamp: Path, digest: str) -> bool:
    return stamp.exists() and stamp.read_text() == digest


def install_browser() -> None:
    """Chromium, and a font with Arial's widths, which the pages are laid out for and the tests measure."""
    missing = [] if browser_program() else ["chromium"]
    if shutil.which("apt-get") and not FONTS.is_dir():
        missing.append("fonts-liberation")
    if missing and os.geteuid() == 0 and shutil.which("apt-get"):
        say(f"installing {' and '.join(missing)} for the browser tests")
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing, DEBIAN_FRONTEND="noninteractive")
    elif missing:
        say(f"the browser tests need Chromium and its fonts. On Debian: `sudo apt-get install {' '.join(missing)}`.")


def main(arguments: list[str]) -> None:
    browser = arguments[:1] == ["--browser"]
    command = arguments[browser:]
    try:
        with Path(__file__).open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # two makes at once must not both install
            update()
            if browser:
                install_browser()
    except subprocess.CalledProcessError as error:
        say(f"{Path(error.cmd[0]).name} failed; its message is above. Run this again to carry on.")
        sys.exit(1)
    if command:
        path = f"{PREFIX / 'bin'}{os.pathsep}{os.environ.get('PATH', os.defpath)}"
        variables = {**os.environ, "CONDA_PREFIX": str(PREFIX), "PATH": path, "PYTHONNOUSERSITE": "1"}
        variables.pop("PYTHONDONTWRITEBYTECODE", None)  # or every notebook's kernel compiles pandas afresh
        os.execvpe("bash", ["bash", "-c", _ACTIVATED, "bash", *command], variables)


if __name__ == "__main__":
    main(sys.argv[1:])
