"""An answer to the number of decimal places that a question asks for."""

from __future__ import annotations

import math

from .values import decimal


def rounded(value: float, places: int) -> str:
    """Halves go away from zero, as in school, even where the value falls a rounding error short of one."""
    units = math.floor(float(decimal(abs(value) * 10**places, 12)) + 0.5)
    return f"{math.copysign(units, value) / 10**places + 0.0:.{places}f}"
