"""The games beside classic blackjack. Each is one record of how it differs, and nothing else tests for its name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from trainer.game.bonuses import Bonuses
from trainer.game.cards import RANKS, STANDARD_DECK, TEN, VALUES, Deck

Needs = Mapping[str, tuple[Any, ...]]
_NO_SPANISH_KEYS: Needs = {"max_doubles": (1,), "bonus_after_split": (True,)}
_RISING_PRIZES = (Fraction(3, 2), Fraction(2), Fraction(3))


@dataclass(frozen=True, eq=False)
class Variant:
    """The defaults are classic blackjack."""

    name: str  # as `--set variant=` and saved settings have it
    title: str
    deck: Deck = STANDARD_DECK
    swaps_second_cards: bool = False  # each box plays two hands, and may swap their second cards
    dealer_22_pushes: bool = False
    free_doubles: tuple[int, ...] = ()  # hard totals that double with a token in place of a bet
    free_splits: tuple[int, ...] = ()  # card values that split with a token
    doubles_any_cards: bool = False  # not only the first two
    rescues: bool = False  # a doubled hand is asked again, and may be given up for half its stake
    every_21_wins: bool = False  # at once, and a blackjack beats the dealer's
    bonuses: Bonuses = field(default_factory=Bonuses)  # its own, which split hands may earn too
    needs: Needs = field(default_factory=lambda: _NO_SPANISH_KEYS)  # the values that rules may have, the usual first
    printed: tuple[str, ...] = ()  # what the felt says about it

    @property
    def hands_per_box(self) -> int:
        return 2 if self.swaps_second_cards else 1

    @property
    def has_tokens(self) -> bool:
        return bool(self.free_doubles or self.free_splits)


CLASSIC = Variant(name="classic", title="Classic")
SWITCH = Variant(
    name="switch",
    title="Blackjack Switch",
    swaps_second_cards=True,
    dealer_22_pushes=True,
    needs={**_NO_SPANISH_KEYS, "surrender": ("none", "late")},  # an early one would come before the swap
    printed=("Second cards may be switched",),
)
FREE_BET = Variant(
    name="free-bet",
    title="Free Bet",
    dealer_22_pushes=True,
    free_doubles=(9, 10, 11),
    free_splits=tuple(value for value in VALUES if value != TEN),
    printed=("Free double on hard 9, 10, 11", "Free split of all pairs but tens"),
)
SPANISH = Variant(
    name="spanish",
    title="Spanish 21",
    deck=Deck(tuple(rank for rank in RANKS if rank != "T")),
    doubles_any_cards=True,
    rescues=True,
    every_21_wins=True,
    bonuses=Bonuses(_RISING_PRIZES, _RISING_PRIZES, _RISING_PRIZES),
    needs={
        "hole_card": ("peek",),
        "double_on": ("any",),
        "double_for_less": (False,),  # a tiny one would buy a late rescue
        "surrender": ("late", "none"),
        "charlie": (0,),
        "triple_seven_pays": (None,),
        "six_seven_eight_pays": (None,),
        "five_card_21_pays": (None,),
    },
    printed=("Your 21 always wins", "Double on any cards, with rescue"),
)
VARIANTS = {variant.name: variant for variant in (CLASSIC, SWITCH, FREE_BET, SPANISH)}
