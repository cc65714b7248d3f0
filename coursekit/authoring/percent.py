"""Shares in the labs' sentences."""

import math


def percents(*shares: float) -> list[str]:
    """Each to the same decimals: one, or as many as keep "almost" from reading as 0% or 100%."""
    gaps = [min(share, 1 - share) for share in shares if 0 < share < 1]
    decimals = max([1, *(math.ceil(-math.log10(gap)) - 2 for gap in gaps)])
    return [f"{share:.{decimals}%}" for share in shares]
