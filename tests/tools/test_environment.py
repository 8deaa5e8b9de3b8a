import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools import environment


@pytest.fixture
def update(tmp_path, monkeypatch):
    """Updates a scratch checkout, and returns the steps that would have installed something."""
    for name in ("environment.yml", "pyproject.toml", environment.LOCK):
        (tmp_path / name).write_text("one")
    (tmp_path / ".conda/bin").mkdir(parents=True)
    monkeypatch.setattr(environment, "ROOT", tmp_path)
    monkeypatch.setattr(environment, "PREFIX", tmp_path / ".conda")

    def steps():
        done = []
        monkeypatch.setattr(environment, "install_programs", lambda: done.append("programs"))
        monkeypatch.setattr(environment, "install_packages", lambda: done.append("packages"))
        environment.update()
        return done

    return steps


def test_each_step_runs_again_only_when_its_file_changes(update, tmp_path):
    assert (update(), update()) == (["programs", "packages"], [])
    (tmp_path / "pyproject.toml").write_text("two")
    assert update() == ["packages"]
    (tmp_path / environment.LOCK).write_text("two")
    assert update() == ["packages"]
    (tmp_path / "environment.yml").write_text("two")
    assert update() == ["programs", "packages"]


def test_an_environment_made_by_hand_is_kept(update, tmp_path):
    for name in ("python", "quarto", "pip"):
        (tmp_path / ".conda/bin" / name).touch()
    assert update() == ["packages"]


def test_the_programs_come_from_environment_yml():
    assert [spec[:6] for spec in environment.conda_specs()] == ["python", "quarto", "pip"]


def test_where_it_cannot_be_installed_chromium_is_asked_for(monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    environment.install_browser()
    assert "need Chromium" in capsys.readouterr().err


def test_the_lock_pins_all_that_the_board_and_the_tests_need_and_names_no_host():
    text = (environment.ROOT / environment.LOCK).read_text()
    pins = [Requirement(line) for line in text.splitlines() if not line.startswith("#")]
    project = tomllib.loads((environment.ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    for needed in map(Requirement, project["dependencies"] + extras["lab"] + extras["test"]):
        locked = [str(pin.specifier).removeprefix("==") for pin in pins if pin.name == canonicalize_name(needed.name)]
        assert locked and all(version in needed.specifier for version in locked), f"{needed}: run `make lock`"
    assert "://" not in text
