import json
import shutil
import subprocess
import sys

import pytest

from corpus import corruptions, key_check

CORPUS = corruptions.HERE


def test_the_key_check_runs_with_only_the_standard_library():
    done = subprocess.run([sys.executable, "-I", "-S", key_check.__file__], capture_output=True, text=True)
    assert done.returncode == 0 and "64 weeks derived again, 0 disagreements" in done.stdout


def test_all_six_corruptions_are_caught_and_the_record_says_what_happened():
    outcome = corruptions.experiment()
    assert (outcome["disagreements"], outcome["caught"]) == (0, 6)
    assert outcome == json.loads((CORPUS.parent / "data/key_check.json").read_text())


def test_a_corruption_that_changes_no_byte_is_refused(tmp_path):
    shutil.copy(CORPUS / "key.jsonl", tmp_path)
    with pytest.raises(AssertionError, match="changed no byte"):
        corruptions.corrupt(tmp_path, corruptions.CORRUPTIONS[0]._replace(pattern="nowhere"))


def test_a_pack_without_a_key_row_and_a_row_without_a_pack_both_fail(tmp_path, capsys):
    shutil.copytree(CORPUS / "practice/rules", tmp_path, dirs_exist_ok=True)
    (tmp_path / "FSW-1001.txt").rename(tmp_path / "FSW-9.txt")
    assert key_check.main([str(tmp_path)]) == 1
    assert "FSW-9: 0 rows in the key\n  FSW-1001: no pack" in capsys.readouterr().out


def test_a_folder_without_a_key_fails(tmp_path):
    assert key_check.main([str(tmp_path)]) == 1
