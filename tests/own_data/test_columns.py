"""Each column is read as what it is, or the report says what is in doubt and how to settle it."""

import numpy as np
import pytest

from own_data.columns import typed
from own_data.reading.problem import DataError
from own_data.request import Request
from tests.support.tables import as_text, customers, figures, printed, study_of, table_of

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
ROWS = np.arange(400)


def cycled(*values):
    return np.array(values)[ROWS % 13 % len(values)]


def test_ordinary_columns_raise_no_doubt():
    random = np.random.default_rng(0)
    more = {
        "spent": np.where(ROWS % 3, random.lognormal(5, 1.5, 400).round(2), 0),
        "salary": cycled(2500, 7500, 15000, 35000),
        "num_claims": np.where(ROWS % 7, 0, 4 + ROWS % 3),
        "mark": random.integers(0, 100, 400),
        "change": random.integers(-20, 20, 400),
    }
    assert "Check first" not in printed(customers() | more)


@pytest.mark.parametrize("name", ["zip", "Código postal", "ZipCode", "branch_code"])
@pytest.mark.parametrize("count", [5, 60])
def test_postal_codes_are_not_amounts_without_a_word(name, count):
    data = customers() | {name: 8015 + (ROWS * 7 % count) ** 2 * 23}
    assert f"named like codes: {name}." in figures(data)["notes"][0]
    assert not figures(data, numeric=(name,))["notes"]


def test_codes_are_pointed_out_and_can_be_made_categories():
    data = customers() | {"region": cycled(3, 1, 3, 2)}
    assert "region (1, 2, 3). If those are codes" in figures(data)["notes"][0]
    assert "(--categorical region)" in printed(data)
    found = figures(data, categorical=("Region",))
    assert found["categorical"]["region"] == ("1", "2", "3")
    worded = data | {"region": np.char.add("r", data["region"].astype(str))}
    assert found["models"] == figures(worded, references=("region=R1",))["models"]
    assert not found["notes"]
    assert not figures(data, numeric=("region",))["notes"]


@pytest.mark.parametrize("name", ["x1", "region"])
@pytest.mark.parametrize(
    "codes",
    [
        [10, 20, 30],
        [101, 205, 330],
        [1000, 2500, 7300, 9100],
        [100 * area + n for area in (1, 2, 5, 7) for n in (1, 2, 3, 4)],
    ],
)
def test_codes_are_pointed_out_however_they_are_spaced(name, codes):
    note = figures(customers() | {name: np.resize(codes, 400)})["notes"][0]
    assert f"{name} ({codes[0]}, {codes[1]}, {codes[2]}" in note
    assert note.endswith(f"(--categorical {name})")


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("price", [99, 249, 499]),
        ("NumChildren", [0, 1, 2]),
        ("gre", range(400, 800, 20)),
        ("visits", [*range(10)] * 39 + [12, 15, 19, 24, 33, 41, 58, 64, 70, 85]),
    ],
)
def test_amounts_with_few_values_are_not_taken_for_codes(name, values):
    assert not figures(customers() | {name: np.resize(values, 400)})["notes"]


@pytest.mark.parametrize("code", [99999999, 99998, -999, -1, 0, 1234567])
def test_a_code_for_a_gap_is_pointed_out_and_can_be_made_one(code):
    data = customers()
    data["income"] += 3000
    coded, empty = (
        data | {"income": np.where(ROWS % 40, data["income"], x)} for x in (code, np.nan)
    )
    assert f"(--gap income={code})" in figures(coded)["notes"][0]
    assert figures(coded, gaps=(f"income={code}",)) == figures(empty)
    assert figures(coded, gaps=(str(code),)) == figures(empty)


def test_words_among_numbers_are_counted_and_can_be_gaps():
    data = customers()
    ages = data["age"].astype(object)
    ages[[7, 9, 300]] = ">89", "Unknown", "unknown"
    with pytest.raises(DataError, match=r"Line 9.*Such cells: 3 \(>89, Unknown") as raised:
        figures(data | {"age": ages})
    assert all(way in raised.value.option for way in ("--gap", "--categorical", "--ignore"))
    assert figures(data | {"age": ages}, gaps=(">89", "age=UNKNOWN"))["gaps"] == {"age": 3}


@pytest.mark.parametrize(
    ("cells", "options", "expected", "note"),
    [
        (("AA", "Aa", "aa"), {}, {"AA", "Aa", "aa"}, "different categories"),
        (("AaBb", "aaBb", "aabb"), {}, {"AaBb", "aaBb", "aabb"}, "different categories"),
        (("Polish", "polish", "Czech"), {}, {"Polish", "Czech"}, "(--categorical x)"),
        (("Polish", "polish", "Czech"), {"categorical": ("x",)}, {"Polish", "polish", "Czech"}, ""),
        (("M", "m", "F"), {}, {"M", "F"}, ""),
        (("Y", "y", "N"), {}, {"Y", "N"}, ""),
        (("NA", "ZA", "BW"), {}, {"NA", "ZA", "BW"}, "(--gap x=NA)"),
        (("NA", "ZA", "BW"), {"gaps": ("x=NA",)}, {"ZA", "BW"}, "filled"),
        (("NA", "paved", "dirt"), {"references": ("x=NA",)}, {"NA", "paved", "dirt"}, "NA is"),
    ],
)
def test_which_spellings_are_one_category(cells, options, expected, note):
    found = figures(customers() | {"x": cycled(*cells)}, **options)
    assert set(found["categorical"]["x"]) == expected
    assert note in found["notes"][0] if note else not found["notes"]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("", np.random.default_rng(0).permutation(ROWS % 150)),
        ("Unnamed: 0", ROWS % 150),
        ("ref", ROWS % 150),
        ("ref", np.cumsum(ROWS % 7 + 1)),
        ("phone", 5_550_000_000 + np.random.default_rng(0).choice(10**6, 400, replace=False)),
        ("patient", np.random.default_rng(0).integers(100, size=400)),
        ("name", [f"Paz {n}, Ana María del Carmen" for n in ROWS]),
    ],
)
def test_row_numbers_and_ids_are_no_features(name, cells):
    found = figures({name: cells} | customers())
    assert found["left_out"] == {name or "#1": "identifier"}
    assert ("--group" in str(found["notes"])) == (name == "patient")


def test_a_column_is_read_again_only_if_its_choices_change(monkeypatch):
    table, read, settle_column = table_of(as_text(customers())), [], typed.settle_column
    first = typed.settle(table, Request("y"), lambda *_: None)

    def spy(table, column, *others):
        read.append(column.name)
        return settle_column(table, column, *others)

    monkeypatch.setattr(typed, "settle_column", spy)
    typed.settle(table, Request("y", gaps=("age=40",)), lambda *_: None, first)
    assert read == ["age"]


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y %H:%M", "%d %b %Y", "%Y%m%d", "%Y-%m-%dT%H:%M+02:00"]
)
def test_the_latest_rows_are_the_test_rows_however_dates_are_written(form):
    days = np.random.default_rng(0).permutation(400) // 2
    dates = [day.strftime(form) for day in (np.datetime64("2023-10-01") + days).tolist()]
    study = study_of(customers() | {"when": dates}, time="when")
    assert list(study.fit.test) == list(np.flatnonzero(days >= 140))
    rounds = list(study.fit.splitter.rounds())
    assert len(rounds) == 5
    assert all(days[train].max() < days[test].min() for _, train, test in rounds)


@pytest.mark.parametrize(
    ("extra", "options", "message"),
    [
        (cycled("01/02/2024", "02/01/2024"), {"time": "x"}, "the day or the month first"),
        (cycled("2024-01-05", "soon"), {"time": "x"}, "Line 3.*not a date"),
        (customers()["y"], {"group": "x"}, "all the rows of “.” fall on one side"),
        (ROWS, {"group": "x", "time": "x"}, "two roles"),
        (ROWS, {"group": "y"}, "two roles"),
        (ROWS, {"references": ("plan=lead",)}, "no category “lead”. It has: basic, gold, plus"),
        (ROWS, {"references": ("gold",)}, "as in plan=basic"),
        (ROWS, {"gaps": ("agee=0",)}, "Did you mean “age”"),
        (ROWS, {"numeric": ("plan",)}, "is not a number"),
    ],
)
def test_a_choice_that_cannot_be_followed_is_explained(extra, options, message):
    with pytest.raises(DataError, match=message):
        figures(customers() | {"x": extra}, **options)
