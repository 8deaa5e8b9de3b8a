import pytest

from tools import environment


@pytest.fixture
def update(tmp_path, monkeypatch):
    """Updates a scratch checkout, and returns the steps that would have installed something."""
    for name in ("environment.yml", "pyproject.toml"):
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
