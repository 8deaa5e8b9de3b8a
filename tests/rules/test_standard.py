from decimal import Decimal

import pytest
import yaml
from typer.testing import CliRunner

from kit import Answer, InputError
from kit.base.files import shipped
from kit.base.yaml_text import read_yaml
from kit.cli import app
from kit.rules.judge import judge
from kit.rules.standard import load_standard
from tests.builders import week

FIVE_EQUAL = {f"E{n}": {"reading": Decimal(40)} for n in (0, 2, 4, 6, 8)}


@pytest.fixture
def own(tmp_path):
    def load(text):
        (tmp_path / "own.yml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_standard(tmp_path / "own.yml")

    return load


def verdict(store_week, standard):
    return judge(store_week, Answer(), standard).as_dict()["verdict"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("name: Ours", "IDENTICAL-RUN"),
        ("run_length: 6", "COMPLETE"),
        ("Run_Length: OFF  \r\n".encode("utf-16"), "COMPLETE"),
        ("run_length_by_check: {cold-hold-temp: off}", "COMPLETE"),
        ("run_length_by_check: {HOT-HOLD-TEMP: off}", "IDENTICAL-RUN"),
        ("run_length: off\nrun_length_by_check: {COLD-HOLD-TEMP: 5}", "IDENTICAL-RUN"),
    ],
)
def test_a_brand_sets_the_run_length_or_turns_it_off(own, text, expected):
    assert verdict(week(change=FIVE_EQUAL), own(text)) == expected


def test_the_order_of_the_rules_is_data(own):
    findings = read_yaml(shipped("data/standard.yml"))["findings"][::-1]
    two_findings = week(without=("E27",), change=FIVE_EQUAL)
    assert verdict(two_findings, load_standard()) == "NOT-RECORDED"
    assert verdict(two_findings, own(yaml.dump({"findings": findings}))) == "IDENTICAL-RUN"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no keys"),
        ("run_lenght: 5", "expected run_length"),
        ("run_length: 1", "from 2 up"),
        ("run_length: 4.5", "from 2 up"),
        ("run_length: [5]", "wrong shape"),
        ("conventions: one line", "wrong shape"),
        ("name: [a]", "wrong shape"),
        ("run_length: 5\nrun_length: 6", "line 2: the key 'run_length' twice"),
        ("findings: []", "each once"),
        ("findings: [{rule: W-1}]", "without 'word'"),
        ("complete: PASSED", "verdict words"),
        ("name: 'open", "valid YAML"),
    ],
)
def test_a_standard_that_cannot_be_used_is_refused_with_the_cause(own, text, cause):
    with pytest.raises(InputError, match=cause):
        own(text)


def test_the_readable_form_is_rendered_from_the_data(own):
    assert "7 or more counting entries" in own("run_length: 7").as_markdown()


def test_the_printed_data_file_is_a_standard_of_ones_own(own):
    printed = CliRunner().invoke(app, ["standard", "--yaml"]).stdout
    assert own(printed).as_markdown() == CliRunner().invoke(app, ["standard"]).stdout
