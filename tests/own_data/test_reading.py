"""A file as people save it gives the clean file's result, or a message with the cause and place."""

import contextlib
import csv
import gzip
import io
import math
import re
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from own_data.analysis.run import run_study
from own_data.reading import cutting, source
from own_data.reading import table as tables
from own_data.reading.numbers import Notation, read_numbers
from own_data.reading.problem import DataError, Unclear
from own_data.reading.table import read_table
from own_data.report.summary import summary
from own_data.request import Costs, Request
from tests.support.tables import as_text, customers, figures, scored, table_of

CLEAN = as_text(scored())
SPANISH = CLEAN.replace(",", ";").replace(".", ",")
METRICS = ("rows", "auc", "brier", "log_loss", "accuracy", "precision", "recall", "f1", "confusion")


def relabelled(no, yes, text=CLEAN):
    return re.sub(r"(?m)^[01](?=[,;])", lambda found: (no, yes)[int(found[0])], text)


def below_header(change, text=CLEAN):
    header, *rows = text.splitlines()
    return "\n".join([header, *(change(n, row) for n, row in enumerate(rows))])


SAVED = {
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": SPANISH,
    "quoted decimal commas": re.sub(r"0\.(\d+)", r'"0,\1"', CLEAN),
    "both decimal marks": SPANISH.replace(",", ".", 9),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "CRCRLF": CLEAN.replace("\n", "\r\r\n"),
    "Excel's hint": "sep=;\r\n" + SPANISH,
    "title": "Results, March 2024\n\n" + CLEAN,
    "title over decimal commas": "Resultados, marzo\n" + SPANISH,
    "title wider than the table": "Ward 3, Tuesday, nights\n" + CLEAN,
    "a year in the header": "Ward 3;March\n2024;" + below_header(lambda n, r: f"{n};{r}", SPANISH),
    "commas in names": "Ward 3, nights\nSurname, name;"
    + below_header(lambda n, row: f"Paz {n}, Ana {n};{row}", CLEAN.replace(",", ";")),
    "padded title": "Resultados;\nAutora;Ana\nAño;2024\n;\n" + SPANISH,
    "blank rows": "\n\n" + CLEAN.replace("\n", "\n\n  \n,\n", 5) + "\n,\n",
    "spaces and case": " Y , P \n" + CLEAN.partition("\n")[2].replace(",", " ,\xa0"),
    "quotes after spaces": re.sub(r",(.*)", r', "\1"', CLEAN),
    "trailing delimiters": CLEAN.replace("\n", ",,\n"),
    "trailing delimiters below": below_header(lambda n, row: row + ","),
    "trailing delimiters after an index": "n," + below_header(lambda n, row: f"{n},{row},"),
    "R's worded row names": below_header(lambda n, row: f'"car {n}",{row}'),
    "full stops": relabelled("no", "yes").replace("yes", "Yes.", 3),
    "some trailing delimiters": below_header(lambda n, row: row if n % 7 else row + ","),
    "unnamed index": "," + below_header(lambda n, row: f"{n},{row}"),
    "R's row names": below_header(lambda n, row: f'"{n + 1}",{row}'),
    "quoted newlines": "note," + below_header(lambda n, row: f'"a;\n""b"", c",{row}'),
    "short rows": below_header(lambda n, r: r + ",x" if n % 5 else r, CLEAN.replace("p", "p,note")),
    "cells between spaces": CLEAN.replace(",", "   ").replace("\n", " \n "),
    "R's write.table": '"y" "p"\n' + below_header(lambda n, r: f'"{n}" ' + r.replace(",", " "))[4:],
    "all in quotes": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "a survey's questions": CLEAN.replace("\n", "\nWere you ill?,How sure are we?\n", 1),
    "files joined": CLEAN.replace("\n1,", "\ny,p\n1,", 3).replace("y,p\ny,p", "y,p"),
    "ditto marks": "pipe," + below_header(lambda n, row: ("a,", '",')[n % 20 == 7] + row),
    "open quotes": "note\t"
    + below_header(
        lambda n, row: {5: '"hi" there', 9: '"ok'}.get(n, "a") + "\t" + row,
        CLEAN.replace(",", "\t"),
    ),
    "totals": CLEAN + "Total,31.2\n",
    "percentages": re.sub(r"0\.\d+", lambda found: f"{float(found[0]):.1%}", CLEAN),
    "Spanish percentages": re.sub(r"0,(\d\d?)(\d?)", lambda m: f"{m[1]:0<2},{m[2]}0 %", SPANISH),
    "full-width letters": relabelled("no", "yes").replace("yes,0", "ｙｅｓ,０", 2),
    "yes/no": relabelled("no", "yes"),
    "sí/no": relabelled("No", "Sí", SPANISH).replace("Sí", "SI", 3).replace("Sí", " si\u0301", 3),
    "TRUE/FALSE": relabelled("FALSE", "TRUE").replace("TRUE", "True", 4),
    "VERDADERO/FALSO": relabelled("FALSO", "VERDADERO", SPANISH),
    "mixed yeses": relabelled("no", "yes").replace("yes", "Y", 3).replace("no", "0", 3),
    "1.0": relabelled("0.0", "1.0").replace("1.0,", "1,", 5),
    "-1/1": relabelled("-1", "+1"),
    "not spam": relabelled("not spam", "spam"),
}


def from_file(tmp_path, data, name="t.csv"):
    path = tmp_path / name
    path.write_bytes(data)
    study = run_study(read_table(path, "y"), Request("y", "p"), lambda *_: None)
    assert path.read_bytes() == data
    return summary(study, Costs())


@pytest.mark.parametrize("way", SAVED)
def test_each_way_of_saving_gives_the_clean_result(way):
    found, clean = figures(SAVED[way], score="p"), figures(CLEAN, score="p")
    assert [found[key] for key in METRICS] == [clean[key] for key in METRICS]
    assert found["rows_with_gaps"] == 0
    assert len(table_of(SAVED[way]).lines) == 60, "with no label to help"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", ["sí", "Ñ", "±", "25°C", "€5", "¿É?", "µg\x1b[31m"])
def test_short_spanish_files_are_decoded(tmp_path, encoding, word):
    (tmp_path / "t.csv").write_bytes(f"año;p\r\n{word};0,5\r\n".encode(encoding))
    assert read_table(tmp_path / "t.csv").column("año").cells[0] == word


def test_one_late_accent_decides_the_encoding(tmp_path):
    text = "y,p\n" + "no,0.2\n" * 50_000 + "sí,0.9"
    assert from_file(tmp_path, text.encode("cp1252"))["positive"] == "sí"


def numbers(*cells, delimiter=",", other="a", decimal=None):
    table = table_of(as_text({"x": cells, "z": [other] * len(cells)}, delimiter), "x")
    return read_numbers(table, table.column("x"), Notation(decimal), lambda: None).tolist()


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        (["1,234", "1,5"], {}, [1.234, 1.5]),
        (["1,234", "12.5"], {}, [1234, 12.5]),
        (["1.234", "1.234.567", "950"], {}, [1234, 1234567, 950]),
        (["1.234", "950"], {}, [1.234, 950]),
        (["1.234", "950"], {"delimiter": ";", "other": "0,5"}, [1234, 950]),
        (["1,234", "950"], {"delimiter": ";"}, [1.234, 950]),
        (["1,234", "950"], {"other": "0.5"}, [1234, 950]),
        (["1,234", "950"], {"decimal": "."}, [1234, 950]),
        (["1.234", "950"], {"decimal": ","}, [1234, 950]),
        (["$1,234.50", "-$5", "$-6", "($7.25)", "8"], {}, [1234.5, -5, -6, -7.25, 8]),
        (["1.234,5 €", "−2 €", "1\u202f000,5€"], {}, [1234.5, -2, 1000.5]),
        (["1'234.5", "1,23,456.5", "1,5E-03", ".5", "+5."], {}, [1234.5, 123456.5, 0.0015, 0.5, 5]),
        (["70 kg", "81,5kg", "64"], {}, [70, 81.5, 64]),
        (["1.234", "12.500"], {"delimiter": "\t"}, [1.234, 12.5]),
        (["12%", "7.5 %"], {}, [12, 7.5]),
    ],
)
def test_numbers(cells, options, expected):
    assert numbers(*cells, **options) == expected


@pytest.mark.parametrize(
    ("cell", "delimiter"), [("1,234", ","), ("1,234", "\t"), ("1.234", ";"), ("1.234", "\t")]
)
def test_a_number_that_could_be_thousands_is_asked_about(cell, delimiter):
    with pytest.raises(Unclear, match=f"Line 3, column “x”: “{cell}” could have decimals"):
        numbers("950", cell, delimiter=delimiter)


@pytest.mark.parametrize("gap", ["", " ", "NA", "n/a", "NaN", "null", "?", "-", "#N/D", "#DIV/0!"])
def test_gaps_are_counted_and_placed(gap):
    found = figures(f"{CLEAN}1,{gap}\n{gap},0.5\n", score="p")
    assert (found["rows"], found["rows_read"], found["rows_with_gaps"]) == (60, 62, 2)
    assert (found["gaps"], found["gap_lines"]) == ({"y": 1, "p": 1}, [62, 63])
    assert "Rows with gaps, left out: 2" in found["notes"][0]


@pytest.mark.parametrize(
    ("labels", "positive", "classes"),
    [
        (["EU", "NA", "NA"], "eu", {"NA": 2, "EU": 1}),
        (["alt", "null", "null"], "null", {"alt": 1, "null": 2}),
        (["Severe", "None", "NA"], "severe", {"None": 1, "Severe": 1}),
        (["True", "False", "None"], None, {"False": 1, "True": 1}),
        (["+", "-", "NA"], None, {"-": 1, "+": 1}),
    ],
)
def test_a_word_for_a_gap_can_be_a_class(labels, positive, classes):
    found = figures({"y": labels, "p": [0.9, 0.2, 0.4]}, score="p", positive=positive)
    assert found["classes"] == classes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "t.csv is empty"),
        ("y,p\n\n", "a header, but no rows"),
        ("y,p\n\ufeff", "a header, but no rows"),
        ("y,p", "a header, but no rows"),
        ("y\n1\n0\n", "two columns or more"),
        ("y,prob\n1,0.5\n", "no column “p”. Its columns are: y, prob"),
        ("yy,p\n1,0.5\n", "Did you mean “yy”"),
        ("1,0.5\n0,0.2\n", "first row looks like data"),
        ("y,p,p\n1,0.5,0.1\n0,0.1,0.2\n", "Several columns are called “p”.*p #2, p #3"),
        ("y,p\n1,0.5\n1,0.2\n", "“y” has only one class, “1”"),
        ("y,p\n1,0.5\n0,\n", "only one class, “1”, once the rows with gaps in p are left out"),
        ("y,p\nx,0.5\n-,0.2\n", "only one class, “x”, as the cell “-” on line 3 counts as a gap"),
        ("n,p,y\n1,0,4,1\n2,0,35,0\n3,0,8,1\n", "Line 2 has 4 cells"),
        ("y,p\n,0.5\n,0.2\n", "“y” has no labels"),
        ("y,p\nyes,high\nno,0.2\n", "Line 2, column “p”: “high” is not a number"),
        ('Title\n\ny,p,n\n1,0.5,"a\nb"\n\n0,low,c\n', "Line 7, column “p”: “low”"),
        ("y,p\n1,0.5\n0,\x1b[2Jx\n", "“\ufffd.2Jx” is not a number"),
        ("y,p\n1,0.5\n0,-inf\n", "Line 3.*is infinite"),
        ("y,p\n1,0.5\n0,1e999\n", "Line 3.*too large"),
        ("y,p\n1,85%\n0,40\n", "Line 3.*not in the same unit as line 2"),
        ("y,p\n1,$5\n0,€4\n", "Line 3.*not in the same unit"),
        (CLEAN + "1,0,5\n", "Line 62 has 3 cells, but the header has 2"),
        (CLEAN.replace(".", ","), "Line 2 has 3 cells"),
        ('y,p,n\n1,0.5,a\n0,0.1,"b, c\n1,0.7,c\n0,0.2,d\n', "Line 3 opens a quote"),
        (relabelled("1", "2"), "Which class of “y” is the positive one: 1, 2"),
        (relabelled("f", "m"), "Which class"),
        (
            relabelled("no", "yes") + "yse,0.5\n",
            "has 3: no, yes, yse. The rarest begins on line 62",
        ),
        (CLEAN.replace("y,p", "p,y"), "“y” has more than 30 different values"),
    ],
)
def test_the_message_names_the_cause_and_the_place(text, message):
    with pytest.raises(DataError, match=message) as raised:
        figures(text, score="p")
    assert str(raised.value).isprintable()


def workbook(sheets=()):
    """The least that makes an .xlsx file. With no sheets, less than that."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    data, numbers = io.BytesIO(), range(len(sheets))
    with zipfile.ZipFile(data, "w") as archive:
        names = "".join(f'<sheet name="s{n}" r:id="r{n}"/>' for n in numbers)
        archive.writestr("xl/workbook.xml", f"<workbook><sheets>{names}</sheets></workbook>")
        if sheets:
            kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
            links = {
                "_rels/.rels": [("r", "officeDocument", "xl/workbook.xml")],
                "xl/_rels/workbook.xml.rels": [
                    (f"r{n}", "worksheet", f"worksheets/{n}.xml") for n in numbers
                ],
            }
            for name, each in links.items():
                tags = (
                    f'<Relationship Id="{i}" Type="{kind}{t}" Target="{to}"/>' for i, t, to in each
                )
                archive.writestr(name, f"<Relationships>{''.join(tags)}</Relationships>")
        for n, rows in enumerate(sheets):
            cells = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
            sheet = f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
            archive.writestr(f"xl/worksheets/{n}.xml", sheet)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.xlsx", workbook(), "a.xlsx cannot be read as a workbook. Save its sheet as CSV"),
        ("a.ods", workbook(), "as a workbook"),
        ("renamed.csv", workbook(), "as a workbook"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "as a workbook"),
        ("a.xls", b"<html><table>", "as a workbook"),
        ("a.arff", b"% Notes\n\n@RELATION demo\n@data\n1,2\n", "ARFF format"),
        ("a.zip", workbook(), "Unpack it"),
        ("a.gz", gzip.compress(CLEAN.encode(), mtime=0), "not plain text"),
        ("a.csv", b"\xef\xbb\xbf", "is empty"),
    ],
    ids=range(9),
)
def test_what_is_not_a_table_is_named(tmp_path, caplog, name, data, message):
    with pytest.raises(DataError, match=message):
        from_file(tmp_path, data, name)
    assert not caplog.records


def test_a_folder_and_a_missing_file(tmp_path):
    with pytest.raises(DataError, match="is a folder"):
        read_table(tmp_path)
    with pytest.raises(DataError, match=r"Cannot read gone\.csv: No such file"):
        read_table(tmp_path / "gone.csv")


def test_a_file_past_the_limit_is_not_even_opened(tmp_path, monkeypatch):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(source.MOST_BYTES + 1)
    monkeypatch.delattr("pathlib.Path.open")
    with pytest.raises(DataError, match="limit of 200 MB"):
        read_table(tmp_path / "big.csv")
    monkeypatch.undo()


@pytest.mark.parametrize("limit", ["MOST_ROWS", "MOST_COLUMNS", "MOST_CELLS"])
def test_the_other_limits_come_before_parsing(monkeypatch, limit):
    monkeypatch.setattr(tables, limit, 1)
    monkeypatch.setattr("own_data.reading.table.read_rows", None)
    with pytest.raises(DataError, match="limit"):
        table_of(CLEAN)


def test_empty_and_repeated_headings_get_names_of_their_own():
    table = table_of(",x,x,,y,\n0,1,2,3,a,\n1,4,5,6,b,\n")
    assert [column.name for column in table.columns] == ["#1", "x #2", "x #3", "#4", "y"]
    assert table.column("X #3").cells[1] == "5"


@given(st.lists(st.sampled_from([*'01,,;."\n\n\r\t -%y', "0.5", "1,0.2\n", "0,1e9\n", "NA"])))
def test_any_text_gives_a_result_or_a_message(pieces):
    for options in ({"score": "p"}, {}):
        with contextlib.suppress(DataError):
            assert figures("y,p\n" + "".join(pieces), **options)["rows"] >= 2


@pytest.mark.parametrize("label", ["malignant", "7", "perhaps"])
def test_a_value_is_never_taken_for_a_heading(label):
    rows = [
        f"thing {n},{('perhaps', 'benign', 'malignant')[n and 1 + n % 2]},{n}" for n in range(30)
    ]
    for text in (["item,kind,size", *rows], ["item,kind", *(r.rpartition(",")[0] for r in rows)]):
        table = table_of("\n".join(text), label)
        assert (table.columns[1].name, len(table.lines)) == ("kind", 30)
        with pytest.raises(
            DataError, match="is a value of “kind”" if label.isalpha() else "no column"
        ):
            table.column(label)


@pytest.mark.parametrize("delimiter", [",", " ", "\t"])
@pytest.mark.parametrize("first", ["plus", "rare"])
def test_a_file_with_no_header_loses_no_row(delimiter, first):
    data = customers()
    data["plan"][0] = first
    found = figures(as_text(data, delimiter).partition("\n")[2], label="4")
    assert (found["label"], found["numeric"]) == ("#4", ["#1", "#2"])
    assert found["models"]["logistic"]["auc"] == figures(data)["models"]["logistic"]["auc"]
    assert "named by number" in found["notes"][0]


@pytest.mark.parametrize(
    ("header", "row", "has_header"),
    [
        ("0,1,2,3", "{n}.5,{k},7,{k}", True),
        ("0,1,2,y", "{n}.5,{k},7,{k}", True),
        ("country,2019,2020,ill", "land {n},{n},{k},{k}", True),
        ("spam,text", "{word},this is message number {n} and it goes on for a while", True),
        (
            "spam,ok then",
            "{word},message {n} goes on for a long, long while",
            False,
        ),
        ("0,1,2,3", "{k},{k},2,3", False),
        ("?,3,a", "{n},{k},a", False),
    ],
)
def test_whether_the_first_row_is_a_header(header, row, has_header):
    rows = [row.format(n=n, k=n % 2, word=("ham", "spam")[n % 2]) for n in range(30)]
    table = table_of("\n".join([header, *(r.replace(", ", " ") for r in rows)]))
    assert (table.has_header, len(table.lines)) == (has_header, 30 if has_header else 31)


def test_lines_of_prose_in_one_cell_stay_together_and_are_noted_if_they_look_like_rows():
    table = table_of("y,sms\n" + "ham,hi\nspam,win\n" * 5 + 'ham,"so\nwell, then"\nham,"a\nb"\n')
    assert list(table.column("sms").cells)[-2:] == ["so\nwell, then", "a\nb"]
    assert list(table.oddities.values()) == [[12]]


def test_one_bad_byte_in_utf8_is_placed(tmp_path):
    data = relabelled("no", "sí").encode() + b"s\xed,0.5\n"
    with pytest.raises(DataError, match="is in UTF-8, but line 62 has a character that is not"):
        from_file(tmp_path, data)


def test_a_workbook_gives_the_clean_result(tmp_path):
    rows = [
        ["Results"],
        [],
        ["y", "p", "dose"],
        *([*r, 1.234] for r in zip(*scored().values(), strict=True)),
    ]
    found, clean = (
        from_file(tmp_path, workbook([[], rows, rows]), "a.xlsx"),
        figures(CLEAN, score="p"),
    )
    assert [found[key] for key in METRICS] == [clean[key] for key in METRICS]
    assert found["worst_lines"] == [line + 2 for line in clean["worst_lines"]]
    assert "Only the sheet “s1” is read." in found["notes"]
    table = read_table(tmp_path / "a.xlsx")
    assert set(read_numbers(table, table.column("dose"), Notation(","), lambda: None)) == {1.234}


@given(st.lists(st.text("0123456789.-+e _x", max_size=17), min_size=1), st.sampled_from(".,"))
def test_cells_convert_exactly_as_python_converts_them(texts, mark):
    data = "".join(text.replace(".", mark) + "\n" for text in texts).encode()
    (cells,) = cutting.cut(data, 0, b";\n", len(texts), 1)
    for text, value in zip(texts, cells.floats(mark).tolist(), strict=True):
        try:
            assert value == float(text.replace("_", "x"))
        except ValueError:
            assert math.isnan(value)


@pytest.mark.parametrize("odd", ["", "NA", ".5", "+5", "007", " true", "1,2", " [1]", "1e999"])
def test_numbers_of_17_digits_are_exact_whatever_is_among_them(odd):
    random = np.random.default_rng(0)
    numbers = (random.normal(size=500) * 10.0 ** random.integers(-30, 30, 500)).tolist()
    data = "\n".join([odd, *map(repr, numbers), str(2**64 + 1), ""]).encode()
    (cells,) = cutting.cut(data, 0, b";\n", 502, 1)
    first = {".5": 0.5, "+5": 5, "007": 7, "1e999": math.inf}.get(odd, math.nan)
    np.testing.assert_array_equal(cells.floats("."), [first, *numbers, 2.0**64])


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("block", [1, 7, 1000])
def test_quoted_commas_and_doubled_quotes_are_cut_as_csv_reads_them(monkeypatch, quoting, block):
    monkeypatch.setattr(cutting, "_BLOCK_BYTES", block)
    monkeypatch.setattr("own_data.reading.rows._any_rows", None)
    cells = ["Lima, Perú", 'a "b", c', "", '"', '""', ",", "plain", '5"']
    rows = [[str(n), cells[n % 8], cells[n % 7]] for n in range(56)]
    text = io.StringIO()
    csv.writer(text, quoting=quoting).writerows([["n", "first", "second"], *rows])
    table = tables.parse_table(text.getvalue().encode(), "quoted.csv")
    assert [list(row) for row in zip(*(c.cells for c in table.columns), strict=True)] == rows
