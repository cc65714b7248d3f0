"""What the labs and the printed report say alike."""

import math

from exercises.i18n import translator

_ = translator(__file__)


def threshold_text(threshold: float) -> str:
    """In full, since rounding could move it past a case."""
    return _("flag none") if math.isinf(threshold) else str(threshold).removesuffix(".0")
