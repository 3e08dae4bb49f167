"""How deep a shoe is dealt, in the ways that counters say it: `75%`, `4.5/6` or `1.5 cut off`."""

import re
from collections.abc import Mapping
from fractions import Fraction

from trainer.base.errors import OptionError
from trainer.base.numbers import exact, parse_number, shown
from trainer.base.options import LONGEST_QUOTE, Amount
from trainer.base.words import counted

PENETRATION, CUT_OFF = "penetration", "cut_off"
_CUT_OFF_WORDS = re.compile(r"(?:decks? )?cut(?:[ _-]?off)?", re.I)


class Depth(Amount):
    @property
    def allowed(self) -> str:
        return f"{super().allowed}, or decks dealt such as 4.5/6"

    @property
    def advice(self) -> str:
        return f"{super().advice} You may also type the decks dealt, as in 4.5/6, or “1.5 cut off”."

    def parse(self, text: str) -> Fraction:
        dealt, slash, decks = text.rpartition("/")
        is_fraction = dealt.isdecimal() and decks.isdecimal()  # as it is saved, perhaps with very long parts
        if not slash or is_fraction or text.endswith("%"):
            return super().parse(text)
        if parse_number(decks) <= 0:
            raise ValueError(text)
        return self.within_range(parse_number(dealt) / parse_number(decks))


DEPTH = Depth(Fraction(1, 10), Fraction(49, 50), share=True)


def laid_over(lower: Mapping[str, object], upper: Mapping[str, object]) -> dict[str, object]:
    """Rules from two places, of which the upper wins. Either way of giving the depth overrides the other."""
    overridden = (PENETRATION, CUT_OFF) if PENETRATION in upper or CUT_OFF in upper else ()
    return {**{key: value for key, value in lower.items() if key not in overridden}, **upper}


def without_cut_off(values: Mapping[str, object], decks: int) -> dict[str, object]:
    """The same rules, with any decks cut off turned into a penetration for a shoe of this size."""
    rest = dict(values)
    if CUT_OFF in rest and PENETRATION in rest:
        raise OptionError(
            "penetration and cut_off both say where the cut card goes: give only one of them",
            in_form="“Penetration” is given twice, once as the decks cut off. Keep only one of them.",
        )
    typed = str(rest.get(PENETRATION, ""))
    if CUT_OFF in rest:
        rest[PENETRATION] = _penetration(str(rest.pop(CUT_OFF)), decks)
    elif _CUT_OFF_WORDS.search(typed):
        rest[PENETRATION] = _penetration(_CUT_OFF_WORDS.sub("", typed), decks)
    return rest


def _penetration(cut_off: str, decks: int) -> Fraction:
    if not decks:
        raise OptionError("cut_off needs a shoe that ends, and decks=infinite does not")
    try:
        return DEPTH.within_range(1 - parse_number(re.sub("decks?", "", cut_off)) / decks)
    except ValueError:
        span = f"{shown((1 - DEPTH.high) * decks)} to {shown((1 - DEPTH.low) * decks)}"
        raise OptionError(
            f"cut_off cannot be {cut_off.strip()!r} with decks={decks}: allowed values are {span}",
            in_form=f"“Penetration” cannot be {cut_off.strip()[:LONGEST_QUOTE] or 'nothing'} cut off. "
            f"With {counted(decks, 'deck')}, the dealer can cut off from {span}.",
        ) from None


def as_typed(penetration: Fraction, decks: int) -> str:
    """A percentage where that is exact, and otherwise the decks dealt, as in `4.75/6`."""
    if (penetration * 1000).denominator == 1:
        return f"{exact(penetration * 100)}%"
    if (penetration * decks * 1000).denominator == 1 and decks:
        return f"{exact(penetration * decks)}/{decks}"
    return str(exact(penetration))


def in_decks(penetration: Fraction, decks: int) -> str:
    dealt = penetration * decks
    return f"The dealer deals {shown(dealt)} of {counted(decks, 'deck')}, and cuts off {shown(decks - dealt)}."
