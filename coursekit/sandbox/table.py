"""A table that reaches the learner's code as a DataFrame. The app itself never loads pandas."""

import importlib
from collections.abc import Mapping
from typing import Any

Columns = Mapping[str, Any]


class Table:
    """Named numpy arrays of one length. Pickling or copying it gives a pandas DataFrame."""

    def __init__(self, **columns: Any) -> None:
        self.columns = columns

    def __getitem__(self, name: str) -> Any:
        return self.columns[name]

    def __reduce__(self) -> tuple[Any, ...]:
        return data_frame, (self.columns,)

    def without(self, *names: str) -> "Table":
        return Table(**{name: column for name, column in self.columns.items() if name not in names})


def data_frame(columns: Columns) -> Any:
    return importlib.import_module("pandas").DataFrame(columns, copy=True)
