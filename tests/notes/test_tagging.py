from dataclasses import replace

import pytest

from kit import InputError
from kit.notes.mention import DAY_TAGS, DAYPART_TAGS, UNIT_TAGS, Tag
from kit.notes.tagging import tag
from kit.notes.vocabulary import load_vocabulary
from kit.rules.week import Unit
from tests.builders import week


def meant(text, *tags, store_week=None, vocabulary=None):
    tagged = tag(text, store_week or week(), load_vocabulary(vocabulary))
    return [value for _, mention in tagged.of(*tags) for value in mention.values]


def with_units(*units):
    return replace(week(), schedule=replace(week().schedule, units=units))


# The week runs from Monday 8 June 2026, which is day 0.
@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Wednesday", [2]),
        ("weds + thurs", [2, 3]),
        ("wednsday", [2]),
        ("Tue's delivery", [1]),
        ("2026-06-10", [2]),
        ("10 June", [2]),
        ("June 10th, 2026", [2]),
        ("the 10th of June", [2]),
        ("the 11th", [3]),
        ("the eleventh", [3]),
        ("6/10", [2]),
        ("10/6", [2]),
        ("10/06/26", [2]),
        ("6/10-6/12", [2, 4]),
        ("9-11 June", [1, 3]),
        ("June 9, 10 and 12", [1, 2, 4]),
        ("30 May to 9 June", [-9, 1]),
        ("Wed 10 June", [2]),
        ("Wednesday the 17th", [9]),
        ("Wed 17", [9]),
        ("the weekend", [5, 6]),
        ("all week", list(range(7))),
        ("Friday of next week", [11]),
        ("Tuesday and Wednesday last week", [-6, -5]),
        ("Monday and the following day", [0, 1]),
        ("open 24/7", []),
        ("the 2nd reading", []),
        ("1/2 hour", []),
    ],
)
def test_days_are_resolved_against_the_week(text, days):
    assert meant(text, *DAY_TAGS) == days


@pytest.mark.parametrize("text", ["Tuesday 10 June", "2026-02-30", "31 June"])
def test_a_date_that_cannot_be_right_carries_a_doubt(text):
    assert any(mention.doubt for mention in tag(text, week(), load_vocabulary()).mentions)


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("38 min", 38),
        ("twenty-five minutes", 25),
        ("half an hour", 30),
        ("a quarter of an hour", 15),
        ("three quarters of an hour", 45),
        ("an hour and a half", 90),
        ("1.5 hrs", 90),
        ("1 hour 10 minutes", 70),
        ("1h15", 75),
    ],
)
def test_lengths_of_time_are_minutes(text, minutes):
    assert meant(text, Tag.MINUTES) == [minutes]


@pytest.mark.parametrize("text", ["EQ-H1", "eq h1", "EQ–H1", "the hot well", "hotwell", "the bain-marie", "the warmer"])
def test_a_unit_goes_by_code_description_or_everyday_name(text):
    assert meant(text, *UNIT_TAGS) == ["EQ-H1"]


def test_equipment_of_another_sort_is_not_a_registered_unit():
    assert meant("the walk-in freezer and the drinks fridge", *UNIT_TAGS) == []


def test_a_new_brands_equipment_needs_no_vocabulary():
    assert meant("the tandoor rack", *UNIT_TAGS, store_week=with_units(Unit("T9", "tandoor rack, yard", "X"))) == ["T9"]


def test_two_units_of_one_name_are_told_apart_by_their_place():
    two = with_units(Unit("F1", "fridge, bar", "COLD"), Unit("F2", "fridge, kitchen", "COLD"))
    assert meant("the fridge in the bar", *UNIT_TAGS, store_week=two) == ["F1"]
    assert meant("the fridge", *UNIT_TAGS, store_week=two) == ["F1", "F2"]


def test_a_word_for_part_of_the_day_means_the_daypart_in_those_hours():
    assert [meant(word, *DAYPART_TAGS) for word in ("breakfast", "evening", "lunch")] == [[0], [1], []]


def test_a_brand_can_add_its_own_words(tmp_path):
    (tmp_path / "ours.yml").write_text("equipment:\n  hot:\n    - [hot well, Hatco]\n")
    assert meant("the hatco", *UNIT_TAGS) == []
    assert meant("the hatco", *UNIT_TAGS, vocabulary=tmp_path / "ours.yml") == ["EQ-H1"]


def test_a_vocabulary_of_the_wrong_shape_is_refused_by_key(tmp_path):
    (tmp_path / "ours.yml").write_text("equipment:\n  hot: [hatco]\n")
    with pytest.raises(InputError, match="equipment.hot"):
        load_vocabulary(tmp_path / "ours.yml")
