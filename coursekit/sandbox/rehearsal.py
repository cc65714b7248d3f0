"""Work like a check's, done ahead of one.

A fork must copy each page of memory that it first writes to, and Python writes to every object
that it uses. That takes longer than a check's own work, and need not wait for the job.
"""

import json
import pickle

from coursekit.sandbox.case import Case
from coursekit.sandbox.job import Job

_SOURCE = b"""
import math
import numpy as np

class Model:
    def fit(self, X, y):
        self.names = np.unique(y)
        rows = [np.asarray(X, dtype=float)[y == name] for name in self.names]
        self.shares = np.array([len(some) / len(y) for some in rows])
        self.means = np.vstack([some.mean(axis=0) + np.var(some, axis=0) for some in rows])

    def scores(self, X):
        logs = np.log(self.shares) - ((X[:, None, :] - self.means) ** 2).sum(axis=2)
        p = np.exp(logs - logs.max(axis=1, keepdims=True)) @ np.ones((2, 2))
        order = np.argsort(np.clip(p, 0, math.pi)[:, 0])
        return np.where(np.cumsum(order) > 0, np.argmax(p, axis=1), np.zeros(len(X)))
"""


def rehearse() -> None:
    import numpy as np

    code = "model = Model(); model.fit(np.tile(X, 1), y); model.scores(X)"
    X = np.arange(8.0).reshape(4, 2)
    cases = tuple(Case(code, {"X": X, "y": np.array(2 * y)}) for y in ([0, 1], ["a", "b"]))
    job: Job = pickle.loads(pickle.dumps(Job(_SOURCE, "", cases)))
    names: dict[str, object] = {}
    exec(compile(job.source, "<rehearsal>", "exec"), names)
    for case in job.cases or ():
        json.dumps({"value": case.evaluate(names)})
