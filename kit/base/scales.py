"""Exact numbers, and conversion between the scales that readings come in."""

from decimal import Decimal
from fractions import Fraction

Number = Decimal | Fraction


_SPELLINGS = {
    "degF": ("f", "degf", "°f", "ºf", "℉", "fahrenheit", "degreesf"),
    "degC": ("c", "degc", "°c", "ºc", "℃", "celsius", "centigrade", "degreesc"),
    "ppm": ("ppm", "mg/l"),
}
_SCALES = {spelling: scale for scale, spellings in _SPELLINGS.items() for spelling in spellings}


def scale_named(text: str) -> str:
    plain = "".join(text.split()).casefold()
    return _SCALES.get(plain, plain)


def convert(value: Number, given: str, wanted: str) -> Number | None:
    """`value` in the wanted scale, or None where the two measure different things."""
    match scale_named(given), scale_named(wanted):
        case one, other if one == other:
            return value
        case "degC", "degF":
            return Fraction(value) * 9 / 5 + 32
        case "degF", "degC":
            return (Fraction(value) - 32) * 5 / 9
    return None


def shown(number: Number) -> str:
    """A number as it was written. A converted one that does not end is given to four places."""
    if isinstance(number, Decimal):
        return f"{number:f}"
    exact = Decimal(number.numerator) / number.denominator
    return f"{exact:f}" if Fraction(round(exact, 4)) == number else f"about {exact:.4f}"
