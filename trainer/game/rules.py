"""The rules of a table, and how it is dealt."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from trainer.base.errors import OptionError
from trainer.base.numbers import shown
from trainer.base.options import Amount, Choice, Flag, Ratio, Requirement, Whole, option, options_of, with_values
from trainer.base.words import listed
from trainer.game.bonuses import Bonuses
from trainer.game.cards import ACE, Deck
from trainer.game.penetration import DEPTH, without_cut_off
from trainer.game.side_bets import SideOffer, SideOffers, find_side_bet, in_order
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
_WITH_SPLITS = Requirement(lambda rules: rules.max_hands > 1, "This does not apply, because no pair may be split.")
_WITH_RESPLITS = Requirement(
    lambda rules: rules.max_hands > 2, "This applies only where you may split to three hands or more."
)
_WITH_PLAYED_ACES = Requirement(
    lambda rules: rules.max_hands > 1 and rules.hit_split_aces and rules.double_after_split,
    "This applies only where you may hit split aces and double after a split.",
)
_WITH_RESCUES = Requirement(lambda rules: rules.differences.rescues, "This applies only to Spanish 21.")
_WITH_OWN_BONUSES = Requirement(
    lambda rules: rules.differences.bonuses and rules.max_hands > 1,
    "This applies only to Spanish 21, where pairs may be split.",
)
_WITH_CUT_CARD = Requirement(
    lambda rules: not rules.continuous,
    "A continuous shuffler has no cut card, and so no penetration. It takes the used cards back, so the count keeps "
    "starting again and almost never gets high. Counting gains next to nothing here: look for a table with a shoe.",
)
_WITH_SHOE = Requirement(lambda rules: not rules.continuous, "You can always join at a continuous shuffler.")
_WITH_MACHINE = Requirement(lambda rules: rules.continuous, "This applies only to a continuous shuffler.")


@dataclass(frozen=True)
class Rules:
    # fmt: off
    decks: int = option(6, Decks(1, 8), "Decks",
        "This many decks are shuffled together. Fewer decks are better for you.", GAME)
    hit_soft_17: bool = option(False, Flag(), "Dealer hits soft 17",
        "The dealer takes another card on a 17 that counts an ace as 11. This is worse for you.", GAME)
    hole_card: str = option("peek",
        Choice({"peek": "Dealer peeks", "none": "None", "none-original-only": "None, original bets only"}),
        "Hole card",
        "A dealer who peeks checks the face-down card for blackjack before you play. With no hole card, a dealer's "
        "blackjack also takes the money that you added to double or split, unless it takes original bets only.", GAME)
    show_hole_card: str = option("always", Choice({"always": "Always", "when-needed": "Only when needed"}),
        "Show the hole card",
        "Some dealers leave it face down when no hand is left to beat, so you cannot count it.", GAME)
    double_on: str = option("any", Choice({"any": "Any two cards", "9-11": "Hard 9 to 11",
        "10-11": "Hard 10 or 11"}), "Double on",
        "On these hands you may double your bet and take exactly one more card.", GAME)
    double_after_split: bool = option(True, Flag(), "Double after split",
        "You may double a hand that came from splitting a pair.", GAME, _WITH_SPLITS)
    double_for_less: bool = option(True, Flag(), "Double for less",
        "When you double, you may add less than your first bet.", GAME)
    max_hands: int = option(4, Whole(1, 8), "Most hands after splitting",
        "You may split again until you have this many hands. With 1, you may not split at all.", GAME)
    resplit_aces: bool = option(False, Flag(), "Resplit aces",
        "If a split ace draws another ace, you may split again.", GAME, _WITH_RESPLITS)
    hit_split_aces: bool = option(False, Flag(), "Hit split aces",
        "You may take more cards after splitting aces. At most tables each ace gets only one.", GAME, _WITH_SPLITS)
    double_split_aces: bool = option(False, Flag(), "Double split aces",
        "You may double after splitting aces, if you may hit them and may double other split hands.",
        GAME, _WITH_PLAYED_ACES)
    surrender: str = option("none", Choice({"none": "None", "late": "Late", "early": "Early",
        "early-not-ace": "Early, not against an ace"}), "Surrender",
        "You may give up your first two cards and lose half your bet. Late surrender does not save you from a "
        "dealer's blackjack. Early surrender does, because it comes before the peek and insurance.", GAME)
    blackjack_pays: Fraction = option(Fraction(3, 2), Ratio(), "Blackjack pays",
        "A blackjack is an ace and a ten-value card as your first two cards. At 3:2 a bet of 10 wins 15, and at 6:5 "
        "it wins only 12.", GAME)
    charlie: int = option(0, Choice({0: "None", 5: "Five cards", 6: "Six cards", 7: "Seven cards"}), "Charlie",
        "You win if you reach this many cards without busting, unless the dealer has blackjack.", GAME)
    triple_seven_pays: Fraction | None = option(None, _BONUS, "7-7-7 pays",
        "A few tables pay a bonus, such as 3:2, for three sevens.", GAME)
    six_seven_eight_pays: Fraction | None = option(None, _BONUS, "6-7-8 pays",
        "A few tables pay a bonus for a six, a seven and an eight.", GAME)
    five_card_21_pays: Fraction | None = option(None, _BONUS, "Five-card 21 pays",
        "A few tables pay a bonus for making 21 with five or more cards.", GAME)
    variant: str = option(CLASSIC.name, Choice({name: each.title for name, each in VARIANTS.items()}),
        "Variant", "Switch lets you swap cards between two hands, and Free Bet pays for some of your doubles and "
        "splits. In return, a dealer's 22 is a push. Spanish 21 takes the ten-spots out, and in return your 21 always "
        "wins and may earn a bonus.", GAME)
    max_doubles: int = option(1, Whole(1, 3), "Most doubles on a hand",
        "In Spanish 21, you may double a doubled hand again until it has this many doubles.", GAME, _WITH_RESCUES)
    bonus_after_split: bool = option(True, Flag(), "Bonuses after a split",
        "In Spanish 21, a split hand earns the bonuses too.", GAME, _WITH_OWN_BONUSES)

    shuffler: str = option("cut-card", Choice({"cut-card": "Shoe with a cut card",
        "continuous": "Continuous shuffler"}), "Dealt from",
        "A shoe is shuffled only when the cut card comes out. A continuous shuffler mixes the used cards back in as "
        "you play.", DEALING)
    penetration: Fraction = option(Fraction(3, 4), DEPTH,
        "Penetration", "This much of the shoe is dealt before the shuffle. The deeper the dealer goes, the more "
        "counting wins.", DEALING, _WITH_CUT_CARD)
    burn_cards: int = option(1, Whole(0, 10), "Burn cards",
        "After a shuffle, the dealer puts this many cards in the discard tray without showing them.", DEALING)
    csm_buffer: int = option(16, Whole(0, 52), "Cards ready in the shuffler",
        "A continuous shuffler keeps this many cards ready to deal. Used cards cannot get ahead of them.",
        DEALING, _WITH_MACHINE)
    csm_reload: int = option(0, Whole(0, 104, zero="After every round"), "Discards before a reload",
        "The dealer puts the used cards back into a continuous shuffler when a round ends with this many in the "
        "discard tray.", DEALING, _WITH_MACHINE)
    face_down: bool = option(False, Flag(), "Dealt face down",
        "In a pitch game, you cannot see the other players' first two cards until they are turned over.", DEALING)

    players: int = option(1, Whole(1, SEATS), "Players",
        "This many people sit at the table, including you.", SEATING)
    seat: int = option(1, Whole(1, SEATS), "Your seat",
        "Seat 1 is first base, and plays first. Seat 7 is third base, and plays last.", SEATING)
    boxes: int = option(1, Whole(1, 3), "Your boxes",
        "A box is a place for one bet. You play this many side by side.", SEATING)
    mid_shoe_entry: bool = option(True, Flag(), "Entry in mid-shoe",
        "Where this is not allowed, anyone who misses a round has to wait for the shuffle.", SEATING, _WITH_SHOE)
    table_min: Fraction = option(Fraction(1), _MONEY, "Table minimum",
        "You must bet at least this much on a box.", SEATING)
    table_max: Fraction = option(Fraction(500), _MONEY, "Table maximum",
        "You may bet at most this much on a box.", SEATING)
    side_bets: tuple[SideOffer, ...] = option((), SideOffers(), "Side bets",
        "The table offers these side bets, each with its own prizes and limit.", SEATING)
    # fmt: on

    def __post_init__(self) -> None:
        if self.table_min > self.table_max:
            least, most = shown(self.table_min), shown(self.table_max)
            raise OptionError(
                f"table_min ({least}) is above table_max ({most})",
                in_form=f"“Table minimum” is {least}, which is above “Table maximum”, {most}. Change either one.",
            )
        if self.players - 1 + self.boxes > SEATS:
            raise OptionError(
                f"players={self.players} with boxes={self.boxes} needs more than the table's {SEATS} boxes",
                in_form=f"The table has only {SEATS} boxes. Lower “Players” or “Your boxes”.",
            )
        for key, allowed in self.differences.needs.items():
            if getattr(self, key) not in allowed:
                rule, title = options_of(Rules)[key], self.differences.title
                needed = listed([f"{key}={str(rule.kind.dump(each)).lower()}" for each in allowed], "or")
                raise OptionError(
                    f"variant={self.variant} needs {needed}",
                    in_form=f"{title} is not played with this choice of “{rule.label}”. Change it, or “Variant”.",
                )

    def as_variant(self, name: str) -> "Rules":
        """With each rule that the variant does not allow changed to the one that it usually has."""
        needs = VARIANTS[name].needs.items()
        changes = {key: allowed[0] for key, allowed in needs if getattr(self, key) not in allowed}
        return replace(self, variant=name, **changes)

    def with_values(self, values: Mapping[str, object]) -> "Rules":
        """Takes `cut_off` too, which goes by the number of decks that these values end with."""
        decks = options_of(Rules)["decks"].parse(values["decks"]) if "decks" in values else self.decks
        return with_values(self, without_cut_off(values, decks))

    def without_seating(self) -> dict[str, Any]:
        """The values, as they are saved, of all the rules but the seating and the limits."""
        return {
            key: each.kind.dump(getattr(self, key)) for key, each in options_of(Rules).items() if each.group != SEATING
        }

    def require_dealable(self) -> None:
        if self.decks == INFINITE:
            raise OptionError(
                "decks=infinite cannot be dealt or counted: it is for ev, edge and chart only",
                in_form="“Decks” cannot be infinite here, because such a shoe cannot be dealt or counted.",
            )

    @property
    def deck(self) -> Deck:
        return self.differences.deck

    @property
    def cards(self) -> int:
        """The size of the full shoe."""
        self.require_dealable()
        return self.decks * self.deck.size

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
    def allows_entry(self) -> bool:
        """For someone who has missed a round since the shuffle."""
        return self.mid_shoe_entry or self.continuous

    @property
    def allows_sitting_out(self) -> bool:
        """Whether the game goes on without the user, and lets them back in."""
        return self.players > 1 and self.allows_entry

    @property
    def user_seats(self) -> range:
        """The user's boxes run on from their seat, or back from it where the table ends."""
        first = min(self.seat, SEATS + 1 - self.boxes)
        return range(first, first + self.boxes)

    @property
    def other_seats(self) -> list[int]:
        return [seat for seat in range(1, SEATS + 1) if seat not in self.user_seats][: self.players - 1]

    @property
    def hands_a_round(self) -> int:
        """The dealer's included, with the user on their usual boxes."""
        return 1 + self.differences.hands_per_box * (self.players - 1 + self.boxes)

    @property
    def carries_a_count(self) -> bool:
        """From one round to the next. A machine that takes the cards back after every round does not."""
        return bool(self.csm_reload) or not self.continuous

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

    @cached_property
    def bonuses(self) -> Bonuses:
        """For a 21 that was not doubled."""
        prizes = self.five_card_21_pays, self.six_seven_eight_pays, self.triple_seven_pays
        return self.differences.bonuses or Bonuses(*((prize,) if prize else () for prize in prizes))

    @property
    def split_hands_earn_bonuses(self) -> bool:
        return bool(self.differences.bonuses) and self.bonus_after_split

    @cached_property
    def side_offers(self) -> Mapping[str, SideOffer]:
        """Those of the table's side bets that this game can deal, by name, each with its prizes."""
        variant = self.differences
        return {
            offer.name: replace(offer, prizes=offer.prizes or offer.bet.usual_prizes(variant))
            for offer in self.side_bets
            if offer.bet.suits(variant)
        }

    def offering(self, name: str, **terms: Any) -> "Rules":
        """With this side bet too. The `terms` are fields of its `SideOffer`, and the others stay as they were."""
        find_side_bet(name, self.differences)
        offers = {offer.name: offer for offer in self.side_bets}
        offers[name] = replace(offers.get(name, SideOffer(name)), **terms)
        return replace(self, side_bets=in_order(offers.values()))
