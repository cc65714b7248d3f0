"""Cases for any loss of labels and probabilities. The log-loss exercise uses them too."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from coursekit.authoring.cases import Case, Curve, case

# Clear of 0 and 1, and of 0.5, where ways of rounding disagree.
_ORDINARY = np.setdiff1d(np.arange(2, 99), [50]) / 100


@dataclass(frozen=True)
class Forecasts:
    function: str

    def ask(self, y_true: ArrayLike, p: ArrayLike) -> Case:
        return case(
            f"{self.function}(y_true, p)", y_true=np.array(y_true, int), p=np.array(p, float)
        )

    def ordinary(self, random: Generator) -> list[Case]:
        return [
            # Three rows come first: with two, a sum cannot be told from a doubled mean.
            self.ask([1, 0, 1], [0.8, 0.1, 0.4]),
            self.ask([0, 1, 0], [0.7, 0.9, 0.2]),
            *(
                self.ask(random.permutation(rows) < rows // 3, random.choice(_ORDINARY, rows))
                for rows in (4, 7, 12, 40)
            ),
        ]

    def one_class(self, random: Generator) -> list[Case]:
        return [
            self.ask([1], [0.8]),
            self.ask([0], [0.8]),
            self.ask([1], [0.5]),
            self.ask([1, 1, 1], [0.9, 0.6, 0.3]),
            self.ask([0, 0, 0], [0.9, 0.6, 0.3]),
            *(self.ask([label] * 5, random.choice(_ORDINARY, 5)) for label in (0, 1)),
        ]

    def partly_certain(self, random: Generator) -> Case:
        """Each label with a forecast of 0 and of 1, among ordinary ones."""
        y_true = np.append([0, 0, 1, 1], random.integers(2, size=3))
        p = np.append([0, 1, 0, 1], random.choice(_ORDINARY, 3))
        order = random.permutation(len(p))
        return self.ask(y_true[order], p[order])

    def curve(self) -> Curve:
        """One case's loss against p. Its label is 0, the half that is easier to get wrong."""
        p = np.linspace(0.01, 0.99, 99)
        code = f"[{self.function}(np.array([0]), np.array([one])) for one in p]"
        return Curve(case(code, p=p), p.tolist(), x_label="p (y = 0)")
