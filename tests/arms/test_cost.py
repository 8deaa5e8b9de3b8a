from datetime import datetime
from decimal import Decimal

import pytest

from kit import InputError
from kit.arms.cost import Price, dollars, load_rates, rate_for, read_usage


def test_cost_is_exact():
    cost = Price(input="0.44", cached_input="0.014", output="1.32").cost(246_755, 300_032, 11_970)
    assert (cost, dollars(cost)) == (Decimal("0.128573048"), "$0.128573")


@pytest.mark.parametrize(
    ("utc", "price"),
    [
        ("2026-12-23 00:59", "0.15"),
        ("2026-12-23 01:00", "0.30"),
        ("2026-12-23 04:00", "0.15"),
        ("2026-12-26 02:00", "0.15"),
    ],
)
def test_peak_prices_hold_in_peak_hours_of_weekdays(utc, price):
    assert load_rates()["deepseek-flash"].at(datetime.fromisoformat(utc)).input == Decimal(price)


def test_a_dated_snapshot_has_its_models_price_and_a_like_name_has_none(tmp_path):
    assert rate_for("gpt-5.4-2026-03-05", tmp_path).model == "gpt-5.4" and rate_for("gpt-5.4-pro", tmp_path) is None


def test_a_row_needs_a_source(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/rates.yml").write_text("- {model: m, input: 1, cached_input: 1, output: 1, read_on: 2026-01-01}")
    with pytest.raises(InputError, match="rates.yml: source"):
        load_rates(tmp_path)


@pytest.mark.parametrize(
    "usage",
    [
        {"prompt_tokens": 100, "completion_tokens": 5, "prompt_tokens_details": {"cached_tokens": 60}},
        {"prompt_tokens": 100, "completion_tokens": 5, "prompt_cache_hit_tokens": 60, "prompt_cache_miss_tokens": 40},
        {"prompt_tokens": 100, "completion_tokens": 2, "total_tokens": 105, "prompt_cache_hit_tokens": 60},
        {"input_tokens": 30, "output_tokens": 5, "cache_read_input_tokens": 60, "cache_creation_input_tokens": 10},
    ],
)
def test_each_providers_usage_is_read_alike(usage):
    assert read_usage(usage) == {"input_tokens": 100, "cached_tokens": 60, "output_tokens": 5}


@pytest.mark.parametrize("usage", [None, {}, {"prompt_tokens": 9}, {"prompt_tokens": 0, "completion_tokens": 0}, "9"])
def test_unknown_usage_has_no_cost(usage):
    assert load_rates()["gpt-5.4"].cost_of(read_usage(usage)) is None
