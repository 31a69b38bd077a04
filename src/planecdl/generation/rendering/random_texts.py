"""The texts that are written into training pictures, in the reader's spelling."""

from __future__ import annotations

import random
import re
import string

# In a form, N is a whole number, K a small one, D a digit, F a common fraction, T thousands,
# and U and V are unknowns.
_NUMBERS = {"N": 30, "N.D": 7, "N.DD": 1, "0.D": 0.4, "K√K": 2.2, "√N": 0.8, "K/K": 0.6, "K_K/K": 0.6, "N/K": 0.2}
_NUMBERS |= {"K√K/K": 0.3, "√K/K": 0.2, "Kπ": 0.3, "K_F": 1.2, "F": 0.3, "T": 0.8, "N.DDD": 0.15}
_SUMS = {"KU+N": 5, "KU-N": 5, "U+N": 3, "U-N": 2, "N-KU": 0.7, "N+KU": 0.4, "N-U": 0.4, "KU+KV": 0.5, "KU-V": 0.3}
_SUMS |= {
    "K/KU+N": 1.2,
    "K/KU-N": 0.6,
    "U+K/K": 0.2,
    "K.DU+N": 0.5,
    "KU-N.D": 0.4,
    "U²+KU": 0.5,
    "U²-N": 0.6,
    "KU²+N": 0.4,
}
_SUMS |= {"U+V": 0.3, "N-K/KU": 0.2, "KU+KV-N": 0.1}
_TERMS = {"U": 12, "KU": 4, "NU": 0.6, "K/KU": 0.5, "U/K": 0.3, "U²": 0.5, "K(U-K)": 0.2, "K(U+K)": 0.1, "U√K": 0.2}
_TERMS |= {"K.DU": 0.2, "(U+K)/K": 0.1}
_UNKNOWNS = "x" * 22 + "y" * 9 + "zzzzaaabbbcchhwrdnpqtskfmgjuve"
UNITS = ["cm"] * 6 + ["m"] * 5 + ["in."] * 4 + ["ft"] * 4 + ["mm", "mm", "yd", "in", "km", "mi", "dm", "units"]
_COMPOUND = {"K m N cm": 3, "K ft K in": 2, "K ft K in.": 1, "K km N m": 1, "N cm K mm": 1, "K yd K ft": 0.3}
_RADIANS = {"π/K": 4, "Kπ/K": 3, "K.D rad": 2, "0.D rad": 1, "π/K rad": 0.5}
_WORDS = """the of is and in find what if figure shown As angle triangle circle value length point line to Note: not
drawn scale Round nearest tenth. degrees then measure area side Given that Figure (A) (B) (C) (D) 12. 3. 17. AB = CD
ABC, O, 40°, x. 5 cm, BC? parallel tangent Exercise lies on"""


def length(rng: random.Random, unit: str | None = None) -> str:
    """A length, in a given unit, which may be empty, or else now and then in any."""
    (forms,) = rng.choices([_NUMBERS, _TERMS, _SUMS], [55, 25, 20] if unit is None else [76, 17, 7])
    text = _filled(forms, rng)
    if unit is None:
        unit = rng.choice(UNITS) * (rng.random() < (0.28 if forms is _NUMBERS else 0.05 * (forms is _TERMS)))
    elif unit and rng.random() < 0.03:
        return _filled(_COMPOUND, rng)
    if not unit or (forms is not _NUMBERS and rng.random() < 0.4):
        return text
    return f"({text}) {unit}" if forms is _SUMS else f"{text} {unit}"


def school_angle(rng: random.Random) -> str:
    """The value or name of an angle outside the textbooks, which is often a bare letter."""
    (form,) = rng.choices(["degrees", "letter", "greek", "radians"], [68, 18, 11, 3])
    if form == "letter":
        return _filled({"U": 5, "U°": 4, "KU": 1.5, "?": 1.5}, rng)
    if form == "greek":
        return rng.choice(["", "", "", "", "", "2", "3"]) + rng.choice("ααββθθθγδφ") + "°" * (rng.random() < 0.1)
    if form == "radians":
        return _filled(_RADIANS, rng)
    return degrees(rng) if rng.random() < 0.6 else f"{rng.randint(10, 170)}°"


def reflex(rng: random.Random) -> str:
    return f"{rng.randint(185, 345)}°" if rng.random() < 0.65 else school_angle(rng)


def named(value: str, is_angle: bool, rng: random.Random) -> str:
    """A number with a name before it, as in α=40° and r=5 cm. Anything else is left as it is."""
    name = rng.choice("αααββγγθθδφx" if is_angle else "aabbccdhhrrrlwxfg")
    return f"{name}={value}" if re.fullmatch(r"[\d.]+(°| \w+)?", value) else value


def coordinates(rng: random.Random) -> str:
    x, y = (rng.choice(["", "", "-"]) + _filled({"K": 12, "0": 3, "K.D": 1, "U": 1}, rng) for _ in range(2))
    return f"({x},{y})".replace("-0,", "0,").replace("-0)", "0)")


def face_value(unit: str, rng: random.Random) -> str:
    """What stands in the middle of a face: its area, or a question mark."""
    text = _filled({"N": 10, "N.D": 0.5, "Nπ": 0.5, "?": 1.5}, rng)
    return f"{text} {unit}²" if unit and text != "?" else text


def degrees(rng: random.Random) -> str:
    (form,) = rng.choices(["{n}°", "{n}.{d}°", "{term}°", "({sum})°", "{sum}", "{sum}°"], [50, 3, 20, 23, 2, 1])
    number = rng.choice([rng.randint(5, 90), rng.randint(10, 180), rng.randint(1, 60) * 5])
    return form.format(n=number, d=rng.randrange(10), term=_filled(_TERMS, rng), sum=_filled(_SUMS, rng))


def area(rng: random.Random) -> str:
    return f"A={_filled({'N': 8, 'N.D': 1, 'Nπ': 1, 'U': 1}, rng)} {rng.choice(['cm', 'm', 'in', 'ft', 'mm', 'yd'])}²"


def equation(rng: random.Random) -> str:
    return f"{''.join(rng.sample(string.ascii_uppercase, 2))}={length(rng)}"


def line_name(rng: random.Random) -> str:
    return rng.choice([*"aaabbbccdlllmmmnnpqrstjkuvw", "l1", "l2", "l3", "l1", "l2"])


def sentence(rng: random.Random, words: int) -> str:
    return " ".join(rng.choices(_WORDS.split(), k=words))


def _filled(forms: dict[str, float], rng: random.Random) -> str:
    def fill(slot: re.Match[str]) -> str:
        if slot[0] in "UV":
            return rng.choice(_UNKNOWNS)
        if slot[0] == "D":
            return rng.choice(string.digits)
        if slot[0] == "F":
            return rng.choice(["1/2"] * 5 + ["1/4", "1/4", "3/4", "3/4", "1/3", "2/3", "1/8", "3/8", "5/8", "2/5"])
        if slot[0] == "T":
            return str(rng.randint(100, rng.choice([999, 999, 9999])) * 10 // (k := rng.choice([1, 50, 100])) * k)
        if slot[0] == "K":
            return str(rng.randint(2, 9) if rng.random() < 0.75 else rng.choice([1, rng.randint(10, 25)]))
        return str(rng.randint(1, rng.choice([9, 15, 15, 30, 30, 99, 99, 200, 1200 if rng.random() < 0.3 else 50])))

    return re.sub("[NKDFTUV]", fill, rng.choices(list(forms), list(forms.values()))[0])
