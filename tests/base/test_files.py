import pytest

from kit import InputError
from kit.base.files import read_text, replacing
from kit.base.text import printable, spreadsheet_cell
from kit.base.yaml_text import read_yaml

ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"PK\x03\x04\0\0\x81", "not text"), (b"x" * (2**20 + 1), "more than 1 MB")],
    ids=["binary", "large"],
)
def test_a_binary_or_oversized_file_is_refused(tmp_path, data, cause):
    (tmp_path / "f").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_text(tmp_path / "f", 2**20)


def test_yaml_scalars_stay_as_they_were_written(tmp_path):
    (tmp_path / "f").write_text("0123: [41.10, no, 05:30]")
    assert read_yaml(tmp_path / "f") == {"0123": ["41.10", "no", "05:30"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[" * 31 + "]" * 31, "deep nesting"), (ALIASES, "too many values"), ("&a [*a]", "valid YAML")],
    ids=["deep", "aliases", "loop"],
)
def test_runaway_yaml_is_refused(tmp_path, text, cause):
    (tmp_path / "f").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_yaml(tmp_path / "f")


def test_an_interrupted_write_leaves_the_old_file_and_no_scratch(tmp_path):
    (tmp_path / "f").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "f") as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_control_characters_are_shown_as_escapes():
    assert printable("é\x1b[2J\u202e") == "é\\x1b[2J\\u202e"


@pytest.mark.parametrize("cell", ["=1+1", " @x", "+1", "-1"])
def test_no_cell_is_a_formula(cell):
    assert spreadsheet_cell(cell) == f"'{cell}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["store,note\n1,Toño cerró\n", "N°;Magasin\n½;38°F – “ok”\n", "brand: Ours\n"])
def test_text_is_the_same_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "f").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "f") == text


def test_odd_looking_utf_8_is_not_taken_for_windows_text(tmp_path):
    (tmp_path / "f").write_text("✔ Weekly log ✔\nits cooked 💀\n", encoding="utf-8")
    assert read_text(tmp_path / "f").startswith("✔")
