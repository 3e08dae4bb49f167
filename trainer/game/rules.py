"""The rules of a table, and how it is dealt."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from trainer.base.errors import OptionError
from trainer.base.numbers import shown
from trainer.base.options import Amount, Choice, Flag, Ratio, Whole, option, options_of
from trainer.game.cards import ACE, DECK_SIZE
from trainer.game.variants import CLASSIC, VARIANTS, Variant

SEATS = 7
INFINITE = 0
GAME, DEALING, SEATING = "Game", "Dealing", "Seating and limits"


class Decks(Whole):
    @property
    def allowed(self) -> str:
        return f"{super().allowed}, or infinite"

    def parse(self, text: str) -> int:
        return INFINITE if text == "infinite" else super().parse(text)

    def dump(self, value: int) -> int | str:
        return "infinite" if value == INFINITE else value


_BONUS = Ratio(optional=True)
_MONEY = Amount(Fraction(1, 100), Fraction(1_000_000))


@dataclass(frozen=True)
class Rules:
    # fmt: off
    decks: int = option(6, Decks(1, 8), "Decks",
        "Decks in the shoe. An infinite deck can be analysed but not dealt.", GAME)
    hit_soft_17: bool = option(False, Flag(), "Dealer hits soft 17",
        "The dealer takes another card on a soft 17.", GAME)
    hole_card: str = option("peek",
        Choice({"peek": "Dealer peeks", "none": "None", "none-original-only": "None, original bets only"}),
        "Hole card",
        "With a peek, a dealer blackjack ends the round before anyone plays. Without a hole card it takes "
        "doubles and splits too, unless it takes original bets only.", GAME)
    show_hole_card: str = option("always", Choice({"always": "Always", "when-needed": "Only when needed"}),
        "Show the hole card", "Whether the hole card is turned over when no hand is left to beat.", GAME)
    double_on: str = option("any", Choice({"any": "Any two cards", "9-11": "Hard 9 to 11",
        "10-11": "Hard 10 or 11"}), "Double on", "The two-card hands that may double.", GAME)
    double_after_split: bool = option(True, Flag(), "Double after split",
        "A split hand may double.", GAME)
    double_for_less: bool = option(True, Flag(), "Double for less",
        "A double may add less than the first bet.", GAME)
    max_hands: int = option(4, Whole(1, 8), "Split up to (hands)",
        "How many hands one bet may be split into; 1 means no splitting.", GAME)
    resplit_aces: bool = option(False, Flag(), "Resplit aces",
        "A split ace that draws an ace may split again.", GAME)
    hit_split_aces: bool = option(False, Flag(), "Hit split aces",
        "Split aces may take more cards. Otherwise each gets one.", GAME)
    double_split_aces: bool = option(False, Flag(), "Double split aces",
        "Split aces that may be hit may also be doubled, if other split hands may.", GAME)
    surrender: str = option("none", Choice({"none": "None", "late": "Late", "early": "Early",
        "early-not-ace": "Early, not against an ace"}), "Surrender",
        "Give up the first two cards for half the bet. A dealer blackjack still takes all of a late "
        "surrender; an early one comes before the peek and insurance.", GAME)
    blackjack_pays: Fraction = option(Fraction(3, 2), Ratio(), "Blackjack pays",
        "The payout for an ace and a ten as first two cards.", GAME)
    charlie: int = option(0, Choice({0: "None", 5: "Five cards", 6: "Six cards", 7: "Seven cards"}), "Charlie",
        "A hand of this many cards that has not busted wins, unless the dealer has blackjack.", GAME)
    triple_seven_pays: Fraction | None = option(None, _BONUS, "7-7-7 pays", "A bonus for three sevens.", GAME)
    six_seven_eight_pays: Fraction | None = option(None, _BONUS, "6-7-8 pays",
        "A bonus for a six, a seven and an eight.", GAME)
    five_card_21_pays: Fraction | None = option(None, _BONUS, "Five-card 21 pays",
        "A bonus for 21 in five or more cards.", GAME)
    variant: str = option(CLASSIC.name, Choice({name: each.title for name, each in VARIANTS.items()}),
        "Variant", "In Switch and in Free Bet, a dealer's 22 pushes.", GAME)

    shuffler: str = option("cut-card", Choice({"cut-card": "Shoe with a cut card",
        "continuous": "Continuous shuffler"}), "Shuffler", "What the cards are dealt from.", DEALING)
    penetration: Fraction = option(Fraction(3, 4), Amount(Fraction(1, 10), Fraction(49, 50), share=True),
        "Penetration", "How much of the shoe lies before the cut card.", DEALING)
    burn_cards: int = option(1, Whole(0, 10), "Burn cards",
        "Cards put in the tray unseen after a shuffle.", DEALING)
    csm_buffer: int = option(16, Whole(0, 52), "Shuffler buffer",
        "Cards waiting in a continuous shuffler's chute; returned cards cannot get ahead of them.", DEALING)
    csm_reload: int = option(0, Whole(0, 104, zero="After every round"), "Shuffler reload at",
        "Discards return to a continuous shuffler when a round ends with this many in the tray.", DEALING)
    face_down: bool = option(False, Flag(), "Dealt face down",
        "A pitch game: other players' first two cards stay hidden until they must be shown.", DEALING)

    players: int = option(1, Whole(1, SEATS), "Players", "People at the table, you included.", SEATING)
    seat: int = option(1, Whole(1, SEATS), "Your seat", "1 is first base, 7 is third base.", SEATING)
    boxes: int = option(1, Whole(1, 3), "Your boxes", "How many boxes you play side by side.", SEATING)
    table_min: Fraction = option(Fraction(1), _MONEY, "Table minimum", "The least bet on a box.", SEATING)
    table_max: Fraction = option(Fraction(500), _MONEY, "Table maximum", "The most on a box.", SEATING)
    # fmt: on

    def __post_init__(self) -> None:
        if self.table_min > self.table_max:
            raise OptionError(f"table_min ({shown(self.table_min)}) is above table_max ({shown(self.table_max)})")
        if self.players - 1 + self.boxes > SEATS:
            raise OptionError(
                f"players={self.players} with boxes={self.boxes} needs more than the table's {SEATS} boxes"
            )
        if self.differences.swaps_second_cards and self.surrenders_early:
            raise OptionError(
                f"surrender={self.surrender} would give up a hand that variant={self.variant} has yet to swap"
            )

    def without_seating(self) -> dict[str, Any]:
        """The values, as they are saved, of all the rules but the seating and the limits."""
        return {
            key: each.kind.dump(getattr(self, key)) for key, each in options_of(Rules).items() if each.group != SEATING
        }

    def require_dealable(self) -> None:
        if self.decks == INFINITE:
            raise OptionError("decks=infinite cannot be dealt or counted: it is for ev, edge and chart only")

    @property
    def cards(self) -> int:
        """The size of the full shoe."""
        self.require_dealable()
        return self.decks * DECK_SIZE

    @property
    def counted_decks(self) -> int:
        """An infinite deck has no count, so its indices are those of the largest shoe."""
        return self.decks or 8

    @property
    def peeks(self) -> bool:
        return self.hole_card == "peek"

    @property
    def continuous(self) -> bool:
        return self.shuffler == "continuous"

    @property
    def user_seats(self) -> range:
        """The user's boxes run on from their seat, or back from it where the table ends."""
        first = min(self.seat, SEATS + 1 - self.boxes)
        return range(first, first + self.boxes)

    @property
    def other_seats(self) -> list[int]:
        return [seat for seat in range(1, SEATS + 1) if seat not in self.user_seats][: self.players - 1]

    def may_double(self, total: int, soft: bool) -> bool:
        return self.double_on == "any" or (not soft and (9 if self.double_on == "9-11" else 10) <= total <= 11)

    def may_surrender(self, up: int) -> bool:
        return self.surrender != "none" and not (self.surrender == "early-not-ace" and up == ACE)

    @property
    def surrenders_early(self) -> bool:
        return self.surrender in ("early", "early-not-ace")

    @property
    def differences(self) -> Variant:
        """How this game differs from classic blackjack."""
        return VARIANTS[self.variant]

    def doubles_free(self, total: int, soft: bool) -> bool:
        return not soft and total in self.differences.free_doubles

    def splits_free(self, value: int) -> bool:
        return value in self.differences.free_splits

    @property
    def has_bonus(self) -> bool:
        return bool(self.triple_seven_pays or self.six_seven_eight_pays or self.five_card_21_pays)

    def bonus(self, values: Sequence[int], total: int) -> Fraction | None:
        """For a hand, in ascending order, that was neither split nor doubled."""
        if total != 21:
            return None
        if len(values) >= 5:
            return self.five_card_21_pays
        by_cards: dict[tuple[int, ...], Fraction | None] = {
            (7, 7, 7): self.triple_seven_pays,
            (6, 7, 8): self.six_seven_eight_pays,
        }
        return by_cards.get(tuple(values))
