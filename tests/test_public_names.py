"""What is public is a promise, so the manual lists all of it."""

import re
from pathlib import Path

import kit
from kit.cli import app

MANUAL = (Path(__file__).parents[1] / "docs/install.md").read_text()


def test_the_manual_lists_the_python_names_and_each_can_be_had():
    listed = set(re.findall(r"`kit\.(\w+)`", MANUAL))
    assert listed == set(kit.__all__) and all(callable(getattr(kit, name)) for name in listed)


def test_the_manual_lists_the_commands():
    row = next(line for line in MANUAL.splitlines() if line.startswith("| Commands"))
    assert set(re.findall(r"`kit (\w+)`", row)) == {command.name for command in app.registered_commands}
