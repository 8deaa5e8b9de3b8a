"""Install the project away from the checkout, and use it as a new user would: `python -m tools.try_install`.

It needs `uv` on PATH. With --report it also needs Quarto, and builds a whole board.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RULES = ROOT / "corpus/practice/rules"
GRADED = ("status", "not_counted", "waived", "ranges", "slots_satisfied", "exceptions", "verdict")


def lower_bounds() -> list[str]:
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    return [requirement.replace(">=", "==") for requirement in declared]


def install(scratch: Path, python: str, from_git: bool, lowest: bool) -> Path:
    """The new environment's folder of commands."""
    source = f"git+{ROOT.as_uri()}"
    if not from_git:
        subprocess.run(["uv", "build", "-q", "--wheel", "-o", scratch / "dist", ROOT], check=True)
        (wheel,) = (scratch / "dist").glob("*.whl")
        print(f"{wheel.name}: {wheel.stat().st_size / 1e6:.1f} MB", flush=True)
        source = str(wheel)
    subprocess.run(["uv", "venv", "-q", "-p", python, scratch / "venv"], check=True)
    pins = lower_bounds() if lowest else []
    subprocess.run(["uv", "pip", "install", "-q", "-p", scratch / "venv", source, *pins], check=True)
    return scratch / "venv/bin"


def use(commands: Path, workspace: Path, quarto: str | None) -> None:
    def kit(line: str, says: str = "", status: int = 0, **variables: str) -> str:
        bare = {"PATH": str(commands), "HOME": str(workspace.parent), **variables}
        done = subprocess.run(
            [commands / "kit", *line.split()], cwd=workspace, env=bare, capture_output=True, text=True
        )
        if done.returncode != status or says not in done.stdout + done.stderr:
            sys.exit(f"FAILED  kit {line} (exit status {done.returncode})\n{done.stdout}{done.stderr}")
        print(f"ok  kit {line}", flush=True)
        return done.stdout

    shutil.copytree(RULES, workspace / "packs")
    rows = kit("verify packs --register packs/stores.json --format jsonl").splitlines()
    for row, keyed in zip(rows, (RULES / "expected.jsonl").read_text().splitlines(), strict=True):
        found, expected = json.loads(row), json.loads(keyed)
        if any(found[name] != expected[name] for name in GRADED if name in expected):
            sys.exit(f"FAILED  {found['file']} does not give its expected result")
    kit("init", "Try it with")
    kit("verify log.csv --notes notes.csv --chain chain.yml --report report", "decided")
    kit("run --run-id floor --arm vocab_dates", "53 of 64")
    kit("run --run-id free --arm reader", "of 64")
    kit("compare floor free", "McNemar")
    kit("export prompts --arm model_notes", "prompts.jsonl")
    kit("report", "Quarto is not installed", status=2)
    if quarto:
        kit("report", "index.html", PATH=os.pathsep.join([str(commands), str(Path(quarto).parent), os.defpath]))
        print(f"{len(list(workspace.glob('reports/site/**/*.html')))} pages")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable, help="a version such as 3.11, or an interpreter")
    parser.add_argument("--git", action="store_true", help="from the last commit by its URL, and not from a wheel")
    parser.add_argument("--lowest", action="store_true", help="every dependency at its lower bound; for Python 3.11")
    parser.add_argument("--report", action="store_true", help="also build the board")
    parser.add_argument("--keep", type=Path, help="work in this new folder, and leave it")
    given = parser.parse_args()
    quarto = shutil.which("quarto") if given.report else None
    if not shutil.which("uv") or (given.report and not quarto):
        parser.error("uv, and for --report Quarto, must be on PATH")
    with tempfile.TemporaryDirectory() as temporary:
        scratch = (given.keep or Path(temporary)).resolve()
        use(install(scratch, given.python, given.git, given.lowest), scratch / "workspace", quarto)


if __name__ == "__main__":
    main()
