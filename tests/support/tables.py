"""Seeded tables, and studies of them."""

import csv
import io

import numpy as np

from own_data.analysis.run import run_study
from own_data.reading.table import parse_table
from own_data.report.sections import report
from own_data.report.summary import summary
from own_data.request import Costs, Request
from tui.render.report_text import report_lines


def as_text(columns, delimiter=","):
    text = io.StringIO()
    cells = (np.asarray(column).tolist() for column in columns.values())
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(
        [columns, *zip(*cells, strict=True)]
    )
    return text.getvalue()


def table_of(text, label=""):
    return parse_table(text.encode(), "t.csv", label)


def study_of(data, label="y", **options):
    text = data if isinstance(data, str) else as_text(data)
    return run_study(table_of(text, label), Request(label, **options), lambda *_: None)


def figures(data, costs=(1, 1), **options):
    return summary(study_of(data, **options), Costs(*costs))


def scored(rows=60):
    random = np.random.default_rng(0)
    p = random.uniform(0.02, 0.98, rows).round(3)
    return {"y": (random.random(rows) < p).astype(int), "p": p}


def customers(rows=400, classes=2):
    random = np.random.default_rng(classes)
    age, income = random.normal(40, 10, rows).round(1), random.normal(3000, 900, rows).round(2)
    plan = random.choice(["basic", "gold", "plus"], rows, p=[0.2, 0.3, 0.5])
    z = (age - 40) / 10 - (income - 3000) / 1500 + (plan == "gold") + random.logistic(size=rows)
    y = np.digitize(z, np.quantile(z, np.linspace(0.2, 1, classes + 1)[1:-1]))
    return {"age": age, "income": income, "plan": plan, "y": y}


def printed(data, width=400, **options):
    lines = report_lines(report(study_of(data, **options), Costs()), width)
    return "\n".join("".join(text for text, _ in line) for line, _ in lines)


def messages(rows=400):
    random, y = np.random.default_rng(0), np.arange(rows) % 3 // 2
    common = ["the", "you", "now", "call", "today", "for", "your", "and", "see", "at"]
    bags = [[*common, *own * 2] for own in (["lunch", "mamá"], ["WIN", "prize!"])]
    return {
        "y": np.array(["ham", "spam"])[y],
        "sms": [" ".join(random.choice(bags[k], 9)) for k in y],
    }
