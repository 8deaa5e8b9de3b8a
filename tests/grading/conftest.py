import json
import os
import shutil
import sys

import pytest

from kit.cli import main
from tests.grading.model_server import KEY, ROOT, ModelServer


@pytest.fixture(autouse=True)
def no_real_provider(monkeypatch):
    for name in list(os.environ):
        if name in ("BASE_URL", "MODEL", "API_KEY") or name.startswith("KIT_"):
            monkeypatch.delenv(name)


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """The current folder, with the first ten of the 64 weeks as its corpus."""
    corpus = tmp_path / "workspace" / "corpus"
    corpus.mkdir(parents=True)
    files = list(KEY)[:10]
    for name in ("stores.json", *(f"packs/{file}.txt" for file in files)):
        shutil.copy(ROOT / "corpus" / name, corpus)
    (corpus / "key.jsonl").write_text("".join(json.dumps(KEY[file]) + "\n" for file in files))
    monkeypatch.chdir(corpus.parent)
    return corpus.parent


@pytest.fixture
def server(workspace, monkeypatch):
    served = ModelServer()
    (workspace / ".env").write_text(f"BASE_URL={served.url}\nMODEL=gpt-5.4-mini\nAPI_KEY=sk-secret-4471\n")
    monkeypatch.setenv("KIT_CONCURRENCY", "1")
    monkeypatch.setattr("kit.grading.buying.FIRST_WAIT", 0.001)
    yield served
    served.close()


@pytest.fixture
def notebook(monkeypatch):
    """Runs run-arm.ipynb as far as its run, with these parameters."""
    cells = json.loads((ROOT / "notebooks/run-arm.ipynb").read_text())["cells"]
    defaults, *running = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"][:5]
    monkeypatch.setattr(sys, "path", list(sys.path))

    def execute(**parameters):
        names = {}
        exec(defaults, names)
        exec("\n".join(running), names | parameters)

    return execute


@pytest.fixture
def cli(monkeypatch, capsys):
    """A command line's exit status and all that it printed."""

    def call(line):
        monkeypatch.setattr(sys, "argv", ["kit", *line.split()])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, "".join(capsys.readouterr())

    return call
