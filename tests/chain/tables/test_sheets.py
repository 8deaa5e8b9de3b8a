import pytest

from kit.chain.tables.sheets import sheets


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_the_only_accent_can_be_on_the_last_line_of_a_large_file(tmp_path, encoding):
    (tmp_path / "log.csv").write_text("store,note\n" + "ST-1,all is well here\n" * 100_000 + "ST-2,cerró\n", encoding)
    (sheet,) = sheets(tmp_path / "log.csv", lambda cells: len(cells) == 2, 2**30)
    assert list(sheet.rows)[-1] == (100_002, ["ST-2", "cerró"])
