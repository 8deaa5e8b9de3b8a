from datetime import date
from decimal import Decimal

import pytest

from kit import InputError
from kit.packs.register import read_register

ROW = '{"store": "ST-1", "week_start": "2026-06-08", "terminal": "LT-1", "previous_last_readings": {"COLD": 37.2}}'


@pytest.fixture
def read(tmp_path):
    def read_text_as(text, encoding="utf-8"):
        (tmp_path / "stores.json").write_text(text, encoding)
        return read_register(tmp_path / "stores.json")

    return read_text_as


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "row",
    [
        ROW,
        ROW.lower(),
        ROW.upper(),
        ROW.replace("37.2", '" 37.20"'),
        f"{ROW},\r\n{ROW}",
        ROW.replace("}}", ', "HOT": null}}'),
        ROW.replace("-", "–"),
        ROW.replace("ST-1", "ST\\u20111").replace(" ", "\xa0"),
        ROW.replace(", ", ",\t\r\n\t"),
    ],
    ids=range(9),
)
def test_a_register_is_read_exactly_however_it_was_saved(read, row, encoding):
    assert read(f"[{row}]", encoding) == {("ST-1", date(2026, 6, 8)): {"COLD": Decimal("37.2")}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ROW, "no list"),
        ("[3]", "row 1 has no store"),
        (f"[\n{ROW},\n]", "line [23]: .*a comma after the last item"),
        ("[{“store”: 1}]", "“store”"),
        (f"Week 24\n[{ROW}]", "line 1: .*'Week 24'"),
        ("", "the file is empty"),
        (f"[{ROW}".replace('"', "'"), "single quotes"),
        ("[" * 100_000, "deep nesting"),
        (f"[{ROW.replace('2026-06-08', '08/06/2026')}]", "week_start '08/06/2026'"),
        (f"[{ROW.replace('37.2', 'NaN')}]", "'NaN' for COLD"),
        (f"[{ROW.replace('37.2', 'true')}]", "True for COLD"),
        (f"[{ROW.replace('37.2', '1e99999999999999999999')}]", "for COLD"),
        ("[" + ROW.replace("37.2", '37.2, "cold": 38') + "]", "'cold' twice"),
        (f"[{ROW}, {ROW.replace('37.2', '38')}]", "row 2 gives ST-1 other readings"),
    ],
    ids=range(14),
)
def test_a_register_that_cannot_be_read_is_refused_with_the_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
