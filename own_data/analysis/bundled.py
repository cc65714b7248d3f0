"""The breast cancer data as a table, for those who have no file of their own."""

import numpy as np

from coursekit.i18n import _
from engine import datasets
from lessons._shared.samples import MALIGNANT
from own_data.reading.table import Table, parse_table
from own_data.request import Request


def bundled() -> tuple[Table, Request]:
    measures = _(
        "radius, texture, perimeter, area, smoothness, compactness, concavity, concave points, "
        "symmetry, fractal dimension"
    ).split(", ")
    summaries = (_("mean {measure}"), _("{measure} error"), _("worst {measure}"))
    names = [summary.format(measure=measure) for summary in summaries for measure in measures]
    label, benign, malignant = _("diagnosis"), _("benign"), _("malignant")
    data = datasets.load("breast-cancer")
    X, y = np.vstack([data.X_train, data.X_test]), np.append(data.y_train, data.y_test)
    rows = [[label, *names]] + [
        [malignant if code == MALIGNANT else benign, *map(repr, values)]
        for code, values in zip(y, X.tolist(), strict=True)
    ]
    table = parse_table("\n".join(map(",".join, rows)).encode(), _("Breast cancer data"))
    return table, Request(label, positive=malignant)
