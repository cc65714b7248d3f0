"""What the labs and the printed report say alike."""

import math

from coursekit.i18n import _


def threshold_text(threshold: float) -> str:
    """In full, since rounding could move it past a case."""
    return _("flag none") if math.isinf(threshold) else str(threshold).removesuffix(".0")
