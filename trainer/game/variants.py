"""The games beside classic blackjack. Each is one record of how it differs, and nothing else tests for its name."""

from dataclasses import dataclass

from trainer.game.cards import TEN, VALUES


@dataclass(frozen=True)
class Variant:
    """The defaults are classic blackjack."""

    name: str  # as `--set variant=` and saved settings have it
    title: str
    swaps_second_cards: bool = False  # each box plays two hands, and may swap their second cards
    dealer_22_pushes: bool = False
    free_doubles: tuple[int, ...] = ()  # hard totals that double with a token in place of a bet
    free_splits: tuple[int, ...] = ()  # card values that split with a token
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
VARIANTS = {variant.name: variant for variant in (CLASSIC, SWITCH, FREE_BET)}
